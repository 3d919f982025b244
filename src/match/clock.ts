// A seat's limits of time and nodes, and what is left of its clock.
import type { Limits } from '../sdk/bot.ts';
import { isTimed } from './limits.ts';
import type { Guards } from './settings.ts';

/** The limits of one seat in one game. */
export class Clock {
  isTimed = false;
  /** For the next move. */
  limits: Limits;
  /** The longest that the next move may take. */
  allowedMs = 0;
  readonly #guards: Guards;
  #given: Limits;
  /** Goes below zero by up to the margin, so that the margin is a loan and not a gift on every move. */
  #leftMs = Infinity;

  constructor(limits: Limits, guards: Guards) {
    this.limits = this.#given = limits;
    this.#guards = guards;
    this.restart(limits);
  }

  /** Before a game. The limits must be frozen, since a bot gets them. */
  restart(limits: Limits): void {
    this.limits = this.#given = limits;
    this.isTimed = isTimed(limits);
    if (this.isTimed) this.#leave(limits.clockMs ?? Infinity);
    else this.allowedMs = this.#guards.watchdogMs;
  }

  /** Charges a move. Returns why it loses on time, if it does. */
  charge(ms: number): string | undefined {
    if (!this.isTimed) return undefined;
    const { allowedMs } = this;
    this.#leave(this.#leftMs + (this.#given.incrementMs ?? 0) - ms);
    if (ms <= allowedMs) return undefined;
    return `The move took ${Math.ceil(ms)} ms; ${Math.floor(allowedMs)} ms were allowed, margin included.`;
  }

  #leave(leftMs: number): void {
    const given = this.#given;
    this.#leftMs = leftMs;
    this.allowedMs = Math.min(given.timeMs ?? Infinity, leftMs) + this.#guards.marginMs;
    if (given.clockMs !== null) this.limits = { ...given, clockMs: Math.max(0, Math.floor(leftMs)) };
  }
}
