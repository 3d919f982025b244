import { GAME_LIMITS, type Move } from '../../games/contract.ts';
import type { Referee } from '../../match/referee.ts';
import type { ActiveSeat } from '../host/messages.ts';

/** In place of a seat: the arena's own code is running, loads a bot, or waits for a program. */
export const NOBODY = -1;

const TICK = 0;
const SEAT = 1;
const ALLOWED_MS = 2;
const PLY = 3;
const INDEX = 4;
const CEILING_MB = 5;
const GAME_CALLS = 6;
const PROGRAMS = 7;
const MAX_PROGRAMS = 16;
const MOVES = PROGRAMS + MAX_PROGRAMS;

/**
 * Shared memory in which a worker thread says whose code it runs and for how long it may, for the
 * watchdog in the host's main thread. A move costs a few plain stores and no look at the clock.
 */
export class WorkerStatus {
  readonly buffer: SharedArrayBuffer;
  readonly #cells: Int32Array;

  constructor(buffer = new SharedArrayBuffer(4 * (MOVES + GAME_LIMITS.plies))) {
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
    return Array.from(this.#cells.subarray(MOVES, MOVES + this.#cells[PLY]));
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
    cells[ALLOWED_MS] = allowedMs;
  }

  markTurn(referee: Referee, allowedMs: number): void {
    const cells = this.#cells;
    const { ply } = referee;
    for (let known = cells[PLY]; known < ply; known++) cells[MOVES + known] = referee.moveAt(known);
    cells[PLY] = ply;
    this.mark(referee.turn, allowedMs);
  }

  activeSeat(): ActiveSeat | null {
    const cells = this.#cells;
    if (this.seat < 0) return null;
    const { moves } = this;
    return { index: cells[INDEX], seat: this.seat, ply: moves.length, moves };
  }
}
