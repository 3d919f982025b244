import { frozenCopy } from '../games/freeze.ts';
import type { Limits } from '../sdk/bot.ts';
import { isTimed } from './limits.ts';
import type { GameSettings } from './settings.ts';

/** The limits of all seats in one game. */
export class Clock {
  readonly #runLimits: Limits;
  readonly #marginMs: number;
  readonly #watchdogMs: number;
  readonly #limits: Limits[];
  readonly #isTimed: boolean[];
  /** Goes below zero by up to the margin, so that the margin is a loan and not a gift on every move. */
  readonly #leftMs: Float64Array;

  constructor({ limits, guards, rules }: GameSettings) {
    this.#runLimits = frozenCopy(limits);
    this.#marginMs = guards.marginMs;
    this.#watchdogMs = guards.watchdogMs;
    this.#limits = Array.from({ length: rules.players }, () => this.#runLimits);
    this.#isTimed = this.#limits.map(isTimed);
    this.#leftMs = new Float64Array(rules.players);
  }

  /** Before a game. A seat has frozen `limits` where they are not the run's. */
  restart(seats: readonly { readonly limits?: Limits }[] = []): void {
    for (let seat = 0; seat < this.#limits.length; seat++) {
      const limits = seats.at(seat)?.limits ?? this.#runLimits;
      this.#limits[seat] = limits;
      this.#isTimed[seat] = isTimed(limits);
      this.#leftMs[seat] = limits.clockMs ?? Infinity;
    }
  }

  isTimed(seat: number): boolean {
    return this.#isTimed[seat];
  }

  nodesFor(seat: number): number | null {
    return this.#limits[seat].nodes;
  }

  limitsFor(seat: number): Limits {
    const limits = this.#limits[seat];
    return limits.clockMs === null ? limits : { ...limits, clockMs: Math.max(0, Math.floor(this.#leftMs[seat])) };
  }

  /** The longest that the seat's next move may take. */
  allowedMs(seat: number): number {
    if (!this.#isTimed[seat]) return this.#watchdogMs;
    return Math.min(this.#limits[seat].timeMs ?? Infinity, this.#leftMs[seat]) + this.#marginMs;
  }

  /** Charges a move. Returns why it loses on time, if it does. */
  charge(seat: number, ms: number): string | undefined {
    if (!this.#isTimed[seat]) return undefined;
    const allowedMs = this.allowedMs(seat);
    this.#leftMs[seat] += (this.#limits[seat].incrementMs ?? 0) - ms;
    if (ms <= allowedMs) return undefined;
    return `The move took ${Math.ceil(ms)} ms; ${Math.floor(allowedMs)} ms were allowed, margin included.`;
  }
}
