// Keys that are equal for games which only look different: turned, mirrored, or with their moves in another order.
// They are stored, so they must not change.
import type { Move } from '../games/contract.ts';
import { games, type Pool } from '../games/index.ts';
import { scramble } from '../games/rng.ts';

export interface Moves {
  readonly ply: number;
  moveAt(ply: number): Move;
}

export function movesOf(list: readonly Move[]): Moves {
  return { ply: list.length, moveAt: (ply) => list[ply] };
}

/** Reads one game at a time. Its line is the first half of it, counted from the end of the opening. */
export class LineKeys {
  /** From the empty board, which is no sample of openings, the line stands in for the opening. */
  opening = 0;
  line = 0;
  readonly #players: number;
  readonly #owners: number;
  readonly #moveRange: number;
  readonly #shortestGame: number;
  /** By owner, move and symmetry, a random number for the move's image. A set of moves is their sum. */
  readonly #codes: Int32Array;
  /** By symmetry. */
  readonly #sums: Int32Array;

  constructor({ game, rules }: Pool) {
    const symmetries = games[game].symmetries(rules);
    this.#players = rules.players;
    this.#owners = games[game].hasOwners ? rules.players : 1;
    this.#moveRange = symmetries[0].length;
    this.#shortestGame = games[game].shortestGame(rules);
    this.#sums = new Int32Array(symmetries.length);
    this.#codes = new Int32Array(this.#owners * this.#moveRange * symmetries.length);
    for (let owner = 0, cell = 0; owner < this.#owners; owner++) {
      for (let move = 0; move < this.#moveRange; move++) {
        for (const images of symmetries) this.#codes[cell++] = scramble(1 + owner * this.#moveRange + images[move]);
      }
    }
  }

  read(moves: Moves, openingPlies: number): this {
    const half = Math.max(2 * this.#players, Math.ceil((this.#shortestGame - openingPlies) / 2));
    this.#sums.fill(0);
    this.#add(moves, 0, openingPlies);
    const opening = this.#key(0);
    this.#add(moves, openingPlies, Math.min(moves.ply, openingPlies + half));
    this.line = this.#key(opening | 0);
    this.opening = openingPlies > 0 ? opening : this.line;
    return this;
  }

  #add(moves: Moves, from: number, to: number): void {
    const sums = this.#sums;
    const codes = this.#codes;
    for (let ply = from; ply < to; ply++) {
      const first = ((ply % this.#owners) * this.#moveRange + moves.moveAt(ply)) * sums.length;
      for (let symmetry = 0; symmetry < sums.length; symmetry++) sums[symmetry] += codes[first + symmetry];
    }
  }

  /** 53 bits of the sums, whatever their order: a symmetry of the game only reorders them. */
  #key(salt: number): number {
    const sums = this.#sums;
    let low = salt;
    let high = 0;
    for (let symmetry = 0; symmetry < sums.length; symmetry++) {
      const mixed = scramble(sums[symmetry]);
      low = (low + mixed) | 0;
      high = (high + Math.imul(mixed, mixed >>> 11)) | 0;
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }
}

const keysByPool = new Map<string, LineKeys>();

/** Shared, since the codes of a large board cost more than a short batch of games. */
export function lineKeysOf(pool: Pool): LineKeys {
  const name = JSON.stringify([pool.game, pool.rules]);
  if (!keysByPool.has(name)) keysByPool.set(name, new LineKeys(pool));
  return keysByPool.get(name) as LineKeys;
}
