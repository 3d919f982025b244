import { GAME_LIMITS, type Move } from '../../games/contract.ts';
import type { Referee } from '../../match/referee.ts';
import type { ActiveSeat } from '../host/journal.ts';

/** In place of a seat: the arena's own code is running, loads a bot, or waits for a program. */
export const NOBODY = -1;

/** The allowed time takes the first two cells, since a clock that has saved up can pass 32 bits. */
const TICK = 2;
const SEAT = 3;
const PLY = 4;
const INDEX = 5;
const CEILING_MB = 6;
const GAME_CALLS = 7;
const PROGRAMS = 8;
const MAX_PROGRAMS = 16;
const MOVES = PROGRAMS + MAX_PROGRAMS;

/**
 * Shared memory in which a host's thread says whose code it runs and for how long it may, for the
 * watchdog in the host's main thread. A move costs a few plain stores and no look at the clock.
 */
export class ThreadStatus {
  readonly buffer: SharedArrayBuffer;
  /** The referee keeps the game's moves here. */
  readonly refereesMoves: Uint16Array;
  readonly #cells: Int32Array;
  readonly #allowedMs: Float64Array;

  constructor(buffer = new SharedArrayBuffer(4 * MOVES + 2 * GAME_LIMITS.plies)) {
    this.buffer = buffer;
    this.#cells = new Int32Array(buffer, 0, MOVES);
    this.refereesMoves = new Uint16Array(buffer, 4 * MOVES);
    this.#allowedMs = new Float64Array(buffer, 0, 1);
  }

  /** For a new thread. */
  clear(): void {
    this.#cells.fill(0);
  }

  /** Changes whenever something new begins. */
  get tick(): number {
    return Atomics.load(this.#cells, TICK);
  }

  get seat(): number {
    return this.#cells[SEAT];
  }

  get allowedMs(): number {
    return this.#allowedMs[0];
  }

  /** The one cell that `countGameCallsIn` takes. */
  get gameCalls(): Int32Array {
    return this.#cells.subarray(GAME_CALLS, GAME_CALLS + 1);
  }

  /** The pids of those that are alive. */
  get programs(): number[] {
    return Array.from(this.#cells.subarray(PROGRAMS, MOVES)).filter((pid) => pid !== 0);
  }

  set programs(pids: readonly number[]) {
    this.#cells.fill(0, PROGRAMS, MOVES).set(pids, PROGRAMS);
  }

  /** Up to the latest turn of a module. */
  get moves(): Move[] {
    return Array.from(this.refereesMoves.subarray(0, this.#cells[PLY]));
  }

  /** The resident size that the process may reach. */
  get ceilingMb(): number {
    return this.#cells[CEILING_MB] || Infinity;
  }

  set ceilingMb(mb: number) {
    this.#cells[CEILING_MB] = mb === Infinity ? 0 : Math.ceil(mb);
  }

  beginGame(index: number): void {
    this.#cells[INDEX] = index;
    this.#cells[PLY] = 0;
  }

  mark(seat: number, allowedMs: number): void {
    const cells = this.#cells;
    cells[TICK]++;
    cells[SEAT] = seat;
    this.#allowedMs[0] = allowedMs;
  }

  markTurn(referee: Referee, allowedMs: number): void {
    this.#cells[PLY] = referee.ply;
    this.mark(referee.turn, allowedMs);
  }

  activeSeat(): ActiveSeat | null {
    const cells = this.#cells;
    if (this.seat < 0) return null;
    const { moves } = this;
    return { index: cells[INDEX], seat: this.seat, ply: moves.length, moves };
  }
}
