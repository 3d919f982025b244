// Trigony for the tree search.
import { Span } from '../memory';
import { randomBelow } from '../random';
import { MOVES, PRIORS, searchTree } from '../tree';
import {
  areas,
  Cells,
  claim,
  isFree,
  link,
  listInPlay,
  maySelect,
  MOST_AREAS,
  nextSeat,
  OWNERS,
  score,
  seats,
  START,
  startTurn,
} from './board';
import { SETTLED, URGENCY_UNIT, urgencyOf } from './urgency';

const CELLS = changetype<Cells>(memory.data(2 * (MOST_AREAS + 1), 16));

// A playout draws from the mover's bag of options and the common bag of neutral areas. What has
// ceased to belong in a bag is thrown out only when it is drawn.
const BAG_SIZE = MOST_AREAS + 8;
const OPTION_BAGS = changetype<Span<u16, i32>>(memory.data(2 * 8 * BAG_SIZE, 16));
const OPTION_COUNTS = changetype<Span<i32>>(memory.data(4 * 8, 16));
const NEUTRAL_BAG = changetype<Span<u16, i32>>(memory.data(2 * BAG_SIZE, 16));
let neutralCount = 0;

/** Returns the number of free areas. */
function fillBags(): i32 {
  let free = 0;
  let neutral = 0;
  const count = areas;
  for (let area = 0; area < count; area++) {
    NEUTRAL_BAG[neutral] = area;
    neutral += <i32>(CELLS[area] == 0);
    free += <i32>isFree(CELLS[area]);
  }
  neutralCount = neutral;
  for (let seat = 0; seat < seats; seat++) {
    const bag = OPTION_BAGS.from(seat * BAG_SIZE);
    let options = 0;
    for (let area = 0; area < count; area++) {
      bag[options] = area;
      options += <i32>((CELLS[area] & (0xff00 | (1 << seat))) == 1 << seat);
    }
    OPTION_COUNTS[seat] = options;
  }
  return free;
}

/** A uniformly random area that the seat may select, or -1. */
@inline
function draw(seat: i32): i32 {
  const bag = OPTION_BAGS.from(seat * BAG_SIZE);
  let drawn = -1;
  while (OPTION_COUNTS[seat] + neutralCount > 0) {
    const options = OPTION_COUNTS[seat];
    const place = randomBelow(options + neutralCount);
    if (place < options) {
      drawn = bag[place];
      if (isFree(CELLS[drawn])) break;
      bag[place] = bag[options - 1];
      OPTION_COUNTS[seat] = options - 1;
    } else {
      drawn = NEUTRAL_BAG[place - options];
      if (CELLS[drawn] == 0) break;
      NEUTRAL_BAG[place - options] = NEUTRAL_BAG[--neutralCount];
    }
    drawn = -1;
  }
  return drawn;
}

@inline
function offer(area: i32, seat: i32): void {
  const count = OPTION_COUNTS[seat];
  OPTION_BAGS[seat * BAG_SIZE + count] = area;
  OPTION_COUNTS[seat] = count + <i32>((CELLS[area] & (0xff00 | (1 << seat))) == 0);
}

/** Compares by urgency, and tells the area in its low 11 bits. */
@inline
function rank(area: i32, seat: i32, bonus: i32): i32 {
  return ((urgencyOf(CELLS, area, seat) + bonus) << 11) | area;
}

@unmanaged
class Trigony {
  turn: i32;
  /** The area taken last, or -1. */
  last: i32;
  /** A playout takes the most urgent of this many random areas and of the replies to the last move. */
  samples: i32;
  reply: i32;

  @inline
  get seats(): i32 {
    return seats;
  }

  @inline
  restart(): void {
    CELLS.copy(START, areas + 1);
    this.turn = startTurn;
    this.last = -1;
  }

  listMoves(): i32 {
    const inPlay = listInPlay(CELLS, MOVES);
    let count = 0;
    for (let index = 0; index < inPlay; index++) {
      const area = MOVES[index];
      if (!maySelect(CELLS[area], this.turn)) continue;
      const place = randomBelow(count + 1);
      MOVES[count++] = MOVES[place];
      MOVES[place] = area;
    }
    for (let index = 0; index < count; index++)
      PRIORS[index] = <f32>urgencyOf(CELLS, MOVES[index], this.turn) / URGENCY_UNIT;
    if (count > 0 || inPlay == 0) return count;
    MOVES[0] = areas;
    PRIORS[0] = 0;
    return 1;
  }

  @inline
  play(move: i32): void {
    if (move != areas) claim(CELLS, (this.last = move), this.turn);
    this.turn = nextSeat(this.turn);
  }

  playOut(): void {
    let seat = this.turn;
    let last = this.last;
    for (let free = fillBags(); free > 0;) {
      let area = draw(seat);
      if (area < 0) {
        seat = nextSeat(seat);
        continue;
      }
      if (this.samples > 1) {
        let best = rank(area, seat, 0);
        if (best >> 11 == SETTLED) {
          // It can wait for the end of the game, so it costs no turn.
          claim(CELLS, area, seat);
          free--;
          continue;
        }
        for (let left = this.samples; left > 1; left--) {
          const other = rank(draw(seat), seat, 0);
          best = select<i32>(other, best, other >> 11 > best >> 11);
        }
        for (let slot = 0; slot < 3 && last >= 0; slot++) {
          const neighbour = link(last, slot);
          if (maySelect(CELLS[neighbour], seat)) best = max(best, rank(neighbour, seat, this.reply));
        }
        area = best & 2047;
      }
      offer(link(area, 0), seat);
      offer(link(area, 1), seat);
      offer(link(area, 2), seat);
      claim(CELLS, (last = area), seat);
      free--;
      seat = nextSeat(seat);
    }
    score(CELLS);
  }

  @inline
  wasPlayedBy(move: i32, seat: i32): bool {
    return OWNERS[move] == seat + 1;
  }
}

const trigony = changetype<Trigony>(memory.data(offsetof<Trigony>(), 16));

export function tuneTrigonyPlayouts(samples: i32, reply: f32): void {
  trigony.samples = samples;
  trigony.reply = <i32>(reply * URGENCY_UNIT);
}

/** Some area must be in play. The pass stands for any move that is not. */
export function searchTrigonyTree(): i32 {
  return searchTree<Trigony>(trigony, areas);
}

/** One playout from the position, with its result in `SCORES` and `OWNERS`. */
export function playOutTrigony(): void {
  trigony.restart();
  trigony.playOut();
}
