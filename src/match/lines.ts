// Keys that are equal for games which only look different: turned, mirrored, or with their moves in another order.
// They are stored, so they must not change.
import { cached } from '../base/maps.ts';
import { GAME_LIMITS, type Move, type State } from '../games/contract.ts';
import { gameFault } from '../games/fault.ts';
import { gameOf, notationOf, poolKey, startOf, type Pool } from '../games/index.ts';
import { stirHigh, stirLow } from '../games/plain/positions.ts';
import { PlainState } from '../games/plain/state.ts';
import { scramble } from '../games/rng.ts';

/** Follows a game on every image of the board, and keeps numbers for each that say where it stands. */
interface Images {
  readonly marks: Int32Array;
  /** From ply 0, it begins a new game. */
  advance(moves: ArrayLike<Move>, from: number, to: number): void;
}

/** For a board that follows from the set of moves. A set is the sum of a random number for each. */
function summedImages(symmetries: readonly (readonly Move[])[], owners: number): Images {
  const moveRange = symmetries[0].length;
  const stride = 4 * Math.ceil(symmetries.length / 4);
  const sums = new Int32Array(stride);
  const codes = new Int32Array(owners * moveRange * stride);
  for (let row = 0; row < owners * moveRange; row++) {
    const move = row % moveRange;
    for (const [at, images] of symmetries.entries()) codes[row * stride + at] = scramble(1 + row - move + images[move]);
  }
  const rows = new Int32Array(GAME_LIMITS.plies);
  return {
    marks: sums.subarray(0, symmetries.length),
    advance(moves, from, to) {
      for (let ply = from, owner = from % owners; ply < to; ply++) {
        rows[ply] = (owner * moveRange + moves[ply]) * stride;
        if (++owner === owners) owner = 0;
      }
      // Four sums at a time stay in registers. This runs for every game, and takes half the time so.
      for (let at = 0; at < stride; at += 4) {
        const kept = from === 0 ? 0 : -1;
        let a = sums[at] & kept;
        let b = sums[at + 1] & kept;
        let c = sums[at + 2] & kept;
        let d = sums[at + 3] & kept;
        for (let ply = from; ply < to; ply++) {
          const cell = rows[ply] + at;
          d = (d + codes[cell + 3]) | 0;
          c = (c + codes[cell + 2]) | 0;
          b = (b + codes[cell + 1]) | 0;
          a = (a + codes[cell]) | 0;
        }
        sums[at] = a;
        sums[at + 1] = b;
        sums[at + 2] = c;
        sums[at + 3] = d;
      }
    },
  };
}

function storedKeyOf(state: State): number {
  if (!(state instanceof PlainState)) return state.key();
  const json = PlainState.jsonOf(state);
  let low = 1;
  let high = 2;
  for (let at = 0; at < json.length; at++) {
    low = stirLow(low, json.charCodeAt(at));
    high = stirHigh(high, json.charCodeAt(at));
  }
  return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);
}

/** For any game: each image is played through, and marked with its key and its scores. */
function playedImages(symmetries: readonly (readonly Move[])[], start: State): Images {
  const marks = new Int32Array(2 * symmetries.length);
  const states = symmetries.map(() => start.clone());
  return {
    marks,
    advance(moves, from, to) {
      for (const [symmetry, state] of states.entries()) {
        if (from === 0) state.copyFrom(start);
        for (let ply = from; ply < to; ply++) {
          const image = symmetries[symmetry][moves[ply]];
          if (!state.isLegal(image)) {
            const problem = `${state.formatMove(image)} should be legal here, and is not. Either a symmetry is wrong, or the game has chance in it.`;
            throw gameFault(state.game, problem, notationOf(state));
          }
          if (state instanceof PlainState) PlainState.advance(state, image);
          else state.play(image);
        }
        const key = storedKeyOf(state);
        marks[2 * symmetry] = key;
        marks[2 * symmetry + 1] = key / 2 ** 32;
        for (let seat = 0; seat < state.rules.players; seat++) {
          marks[2 * symmetry] = scramble(marks[2 * symmetry]) + state.score(seat);
        }
      }
    },
  };
}

/** Reads one game at a time. Its line is the first half of it, counted from the end of the opening. */
export class LineKeys {
  /** From the empty board, which is no sample of openings, the line stands in for the opening. */
  opening = 0;
  line = 0;
  readonly #players: number;
  readonly #shortestGame: number;
  readonly #images: Images;
  #openingMoves: Move[] | undefined;
  #openingKey = 0;

  constructor(pool: Pool) {
    const game = gameOf(pool);
    const symmetries = game.symmetries(pool.rules);
    this.#players = pool.rules.players;
    this.#shortestGame = game.shortestGame(pool.rules);
    this.#images =
      game.boardFollows === 'sequence'
        ? playedImages(symmetries, startOf(pool))
        : summedImages(symmetries, game.boardFollows === 'owner' ? this.#players : 1);
  }

  read(moves: ArrayLike<Move>, openingPlies: number, plies = moves.length): this {
    const half = Math.max(2 * this.#players, Math.ceil((this.#shortestGame - openingPlies) / 2));
    // The games of a round share their opening.
    const isKnown =
      this.#openingMoves?.length === openingPlies && this.#openingMoves.every((move, ply) => move === moves[ply]);
    if (!isKnown) {
      this.#images.advance(moves, 0, openingPlies);
      this.#openingKey = this.#key(0);
      this.#openingMoves = [];
      for (let ply = 0; ply < openingPlies; ply++) this.#openingMoves.push(moves[ply]);
    }
    const opening = this.#openingKey;
    this.#images.advance(moves, isKnown ? 0 : openingPlies, Math.min(plies, openingPlies + half));
    this.line = this.#key(opening | 0);
    this.opening = openingPlies > 0 ? opening : this.line;
    return this;
  }

  /** 53 bits of the marks, whatever their order: a symmetry of the game only reorders them. */
  #key(salt: number): number {
    const { marks } = this.#images;
    let low = salt;
    let high = 0;
    for (let at = 0; at < marks.length; at++) {
      const mixed = scramble(marks[at]);
      low = (low + mixed) | 0;
      high = (high + Math.imul(mixed, mixed >>> 11)) | 0;
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }
}

const keysByPool = new Map<string, LineKeys>();

/** Shared, since the codes of a large board cost more than a short batch of games. */
export function lineKeysOf(pool: Pool): LineKeys {
  return cached(keysByPool, poolKey(pool), () => new LineKeys(pool));
}
