// Triangle Duel for the tree search, with any number of seats.
import { Span } from '../memory';
import { randomBelow } from '../random';
import { MOVES, PRIORS, SCORES, searchTree } from '../tree';
import {
  BANDS,
  bandShape,
  boardAt,
  countOpen,
  countRipe,
  DOWNWARD,
  legalStarts,
  stepOf,
  stroke,
  undrawnEdges,
  UPWARD,
} from './board';
import { estimate, POINT } from './network';

const enum Playout {
  Uniform,
  Greedy,
  /** No playout: the network's estimate. For two seats only. */
  Network,
}

const START_SCORES = changetype<Span<f32>>(memory.data(4 * 4, 16));
const BAG = changetype<Span<u8, i32>>(memory.data(BANDS));

/** One bit of the gain of every band of a direction. `one` and `other` are the edges that claim on either side. */
@inline
function gainBit(one: u64, other: u64, direction: i32, bit: i32): u64 {
  const step = stepOf(direction);
  const ones = one ^ other;
  const twos = one & other;
  const pair = ones ^ (ones >> step);
  const carry = (ones & (ones >> step)) | (pair & (ones >> (2 * step)));
  const twosPair = twos ^ (twos >> step);
  const twosSum = twosPair ^ (twos >> (2 * step));
  if (bit == 0) return pair ^ (ones >> (2 * step));
  if (bit == 1) return twosSum ^ carry;
  return (twos & (twos >> step)) | (twosPair & (twos >> (2 * step))) | (twosSum & carry);
}

@unmanaged
class Duel {
  startA: u64;
  startB: u64;
  startC: u64;
  a: u64;
  b: u64;
  c: u64;
  startTurn: i32;
  turn: i32;
  seats: i32;
  playout: Playout;
  /** In the tree, rivals try only the bands that gain within this many points of the most. */
  rivalSlack: i32;
  /** For priors: the points that leaving a triangle one side short costs. */
  caution: f32;

  @inline
  restart(): void {
    this.a = this.startA;
    this.b = this.startB;
    this.c = this.startC;
    this.turn = this.startTurn;
    v128.store(changetype<usize>(SCORES), v128.load(changetype<usize>(START_SCORES)));
  }

  @inline
  fillBag(): i32 {
    let count = 0;
    for (let band = 0; band < BANDS; band++) {
      BAG[count] = band;
      count += <i32>(((this.a & stroke(band, 0)) | (this.b & stroke(band, 1)) | (this.c & stroke(band, 2))) != 0);
    }
    return count;
  }

  @inline
  gain(band: i32): i32 {
    return (
      countOpen(this.a, this.b, this.c) -
      countOpen(this.a & ~stroke(band, 0), this.b & ~stroke(band, 1), this.c & ~stroke(band, 2))
    );
  }

  listMoves(): i32 {
    const legal = this.fillBag();
    let most = 0;
    for (let index = 0; index < legal; index++) most = max(most, this.gain(BAG[index]));
    const least = this.turn == this.startTurn ? 0 : most - this.rivalSlack;
    const ripe = countRipe(this.a, this.b, this.c);
    let count = 0;
    for (let left = legal; left > 0; left--) {
      const pick = randomBelow(left);
      const band = BAG[pick];
      BAG[pick] = BAG[left - 1];
      const gain = this.gain(band);
      const ripened =
        countRipe(this.a & ~stroke(band, 0), this.b & ~stroke(band, 1), this.c & ~stroke(band, 2)) - ripe + gain;
      MOVES[count] = band;
      PRIORS[count] = <f32>(gain - most) - this.caution * <f32>ripened;
      count += <i32>(gain >= least);
    }
    return count;
  }

  @inline
  play(band: i32): void {
    SCORES[this.turn] += <f32>this.gain(band);
    this.a &= ~stroke(band, 0);
    this.b &= ~stroke(band, 1);
    this.c &= ~stroke(band, 2);
    this.turn = select<i32>(0, this.turn + 1, this.turn + 1 == this.seats);
  }

  shareByNetwork(): void {
    const board = boardAt(0);
    board.set(this.a, this.b, this.c, 0);
    const open = <f32>countOpen(this.a, this.b, this.c);
    const lead = <f32>estimate(board) / <f32>POINT;
    SCORES[this.turn] += (open + lead) / 2;
    SCORES[this.turn ^ 1] += (open - lead) / 2;
  }

  /** Draws from a bag of bands. One that has become illegal changes nothing and does not use the turn. */
  playUniformly(): void {
    let a = this.a,
      b = this.b,
      c = this.c,
      turn = this.turn;
    let open = countOpen(a, b, c);
    for (let count = this.fillBag(); open > 0; count--) {
      const pick = randomBelow(count);
      const band = BAG[pick];
      BAG[pick] = BAG[count - 1];
      const added = (a & stroke(band, 0)) | (b & stroke(band, 1)) | (c & stroke(band, 2));
      a &= ~stroke(band, 0);
      b &= ~stroke(band, 1);
      c &= ~stroke(band, 2);
      const stillOpen = countOpen(a, b, c);
      SCORES[turn] += <f32>(open - stillOpen);
      open = stillOpen;
      turn += <i32>(added != 0);
      turn = select<i32>(0, turn, turn == this.seats);
    }
  }

  /** Works out all gains at once, and keeps the bands with the highest, bit by bit from the top. */
  playGreedily(): void {
    let a = this.a,
      b = this.b,
      c = this.c,
      turn = this.turn;
    while ((a | b | c) != 0) {
      const upward = (b ^ c ^ (a >> 8)) & ~(b & c) & UPWARD;
      const downward = (a ^ c ^ (b >> 1)) & ~(a & c) & DOWNWARD;
      const a1 = a & (upward << 8),
        a2 = a & downward;
      const b1 = b & upward,
        b2 = b & (downward << 1);
      const c1 = c & upward,
        c2 = c & downward;
      let bestA = legalStarts(a, 0),
        bestB = legalStarts(b, 1),
        bestC = legalStarts(c, 2);
      let gain = 0;
      for (let bit = 2; bit >= 0; bit--) {
        const withA = bestA & gainBit(a1, a2, 0, bit);
        const withB = bestB & gainBit(b1, b2, 1, bit);
        const withC = bestC & gainBit(c1, c2, 2, bit);
        const isSet = (withA | withB | withC) != 0;
        bestA = select<u64>(withA, bestA, isSet);
        bestB = select<u64>(withB, bestB, isSet);
        bestC = select<u64>(withC, bestC, isSet);
        gain |= (<i32>isSet) << bit;
      }
      const endA = <i32>popcnt(bestA);
      const endB = endA + <i32>popcnt(bestB);
      const pick = randomBelow(endB + <i32>popcnt(bestC));
      const inA = pick < endA;
      const inC = pick >= endB;
      let starts = select<u64>(bestA, select<u64>(bestC, bestB, inC), inA);
      for (let skip = pick - select<i32>(0, select<i32>(endB, endA, inC), inA); skip > 0; skip--) starts &= starts - 1;
      const cell = ctz(starts);
      a &= ~(select<u64>(bandShape(0), 0, inA) << cell);
      b &= ~(select<u64>(bandShape(1), 0, inA == inC) << cell);
      c &= ~(select<u64>(bandShape(2), 0, inC) << cell);
      SCORES[turn] += <f32>gain;
      turn = select<i32>(0, turn + 1, turn + 1 == this.seats);
    }
  }

  @inline
  playOut(): void {
    if (this.playout == Playout.Uniform) this.playUniformly();
    else if (this.playout == Playout.Greedy) this.playGreedily();
    else this.shareByNetwork();
  }

  /** Every band gets played sooner or later, so that says nothing here. */
  @inline
  wasPlayedBy(_move: i32, _seat: i32): bool {
    return false;
  }
}

const duel = changetype<Duel>(memory.data(offsetof<Duel>(), 16));

export function setDuel(key: f64, seats: i32, turn: i32): void {
  duel.startA = undrawnEdges(<u64>key, 0);
  duel.startB = undrawnEdges(<u64>key, 1);
  duel.startC = undrawnEdges(<u64>key, 2);
  duel.seats = seats;
  duel.startTurn = turn;
}

export function setDuelScore(seat: i32, score: f32): void {
  START_SCORES[seat] = score;
}

export function tuneDuelPlayouts(playout: Playout, rivalSlack: i32, caution: f32): void {
  duel.playout = playout;
  duel.rivalSlack = rivalSlack;
  duel.caution = caution;
}

/** Some legal band must be a candidate, since there is no pass. */
export function searchDuelTree(): i32 {
  return searchTree<Duel>(duel, -1);
}

/** One playout from the position, with its result in `SCORES`. */
export function playOutDuel(): void {
  duel.restart();
  duel.playOut();
}
