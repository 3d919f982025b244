import { frozenCopy } from '../games/freeze.ts';
import type { Limits } from '../sdk/bot.ts';
import { isTimed, type GameSettings } from './settings.ts';

/** The time limits of all seats in one game. */
export class Clock {
  readonly isTimed: boolean;
  readonly #limits: Limits;
  readonly #marginMs: number;
  readonly #watchdogMs: number;
  /** Goes below zero by up to the margin, so that the margin is a loan and not a gift on every move. */
  readonly #leftMs: Float64Array;

  constructor({ limits, guards, rules }: GameSettings) {
    this.#limits = frozenCopy(limits);
    this.isTimed = isTimed(limits);
    this.#marginMs = guards.marginMs;
    this.#watchdogMs = guards.watchdogMs;
    this.#leftMs = new Float64Array(rules.players);
  }

  restart(): void {
    if (this.isTimed) this.#leftMs.fill(this.#limits.clockMs ?? Infinity);
  }

  limitsFor(seat: number): Limits {
    if (this.#limits.clockMs === null) return this.#limits;
    return { ...this.#limits, clockMs: Math.max(0, Math.floor(this.#leftMs[seat])) };
  }

  /** The longest that the seat's next move may take. */
  allowedMs(seat: number): number {
    if (!this.isTimed) return this.#watchdogMs;
    return Math.min(this.#limits.timeMs ?? Infinity, this.#leftMs[seat]) + this.#marginMs;
  }

  /** Charges a move. Returns why it loses on time, if it does. */
  charge(seat: number, ms: number): string | undefined {
    if (!this.isTimed) return undefined;
    const allowedMs = this.allowedMs(seat);
    this.#leftMs[seat] += (this.#limits.incrementMs ?? 0) - ms;
    if (ms <= allowedMs) return undefined;
    return `The move took ${Math.ceil(ms)} ms; ${Math.floor(allowedMs)} ms were allowed, margin included.`;
  }
}
