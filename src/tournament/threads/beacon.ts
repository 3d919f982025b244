import type { Referee } from '../../match/referee.ts';
import type { Spot } from './messages.ts';

/** In place of a seat: the arena's own code is running, or waits for a program. */
export const NOBODY = -1;
export const LOADING = -2;

const TICK = 0;
const SEAT = 1;
const ALLOWED_MS = 2;
const PLY = 3;
const GAMES_BEGUN = 4;
const INDEX = 5;
const MOVES = 6;
const MAX_PLIES = 8 * 1024;

/**
 * Shared memory in which a worker thread says whose code it runs and for how long it may, for the
 * watchdog in the host's main thread. A move costs a few plain stores and no look at the clock.
 */
export class Beacon {
  readonly buffer: SharedArrayBuffer;
  readonly #cells: Int32Array;

  constructor(buffer = new SharedArrayBuffer(4 * (MOVES + MAX_PLIES))) {
    this.buffer = buffer;
    this.#cells = new Int32Array(buffer);
  }

  /** Changes whenever something new begins. */
  get tick(): number {
    return Atomics.load(this.#cells, TICK);
  }

  get seat(): number {
    return this.#cells[SEAT];
  }

  get allowedMs(): number {
    return this.#cells[ALLOWED_MS];
  }

  beginGame(index: number): void {
    this.#cells[INDEX] = index;
    this.#cells[PLY] = 0;
    if (this.#cells[GAMES_BEGUN] < 2) this.#cells[GAMES_BEGUN]++;
  }

  mark(seat: number, allowedMs: number): void {
    const cells = this.#cells;
    cells[TICK]++;
    cells[SEAT] = seat;
    cells[ALLOWED_MS] = allowedMs;
  }

  markTurn(referee: Referee, allowedMs: number): void {
    const cells = this.#cells;
    const { ply } = referee;
    for (let known = cells[PLY]; known < ply; known++) cells[MOVES + known] = referee.moveAt(known);
    cells[PLY] = ply;
    this.mark(referee.turn, allowedMs);
  }

  spot(): Spot | null {
    const cells = this.#cells;
    if (this.seat < 0) return null;
    const moves = Array.from(cells.subarray(MOVES, MOVES + cells[PLY]));
    return { index: cells[INDEX], seat: this.seat, ply: moves.length, moves, isFirstGame: cells[GAMES_BEGUN] === 1 };
  }
}
