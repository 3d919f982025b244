import { InputError } from '../base/errors.ts';
import { firstFew } from '../base/numerals.ts';
import { frozenCopy } from '../games/freeze.ts';
import type { Limits } from '../sdk/bot.ts';

/** The limits that one bot has in place of its run's. */
export type OwnLimits = { readonly [Kind in keyof Limits]?: number };

export const MAX_MS = 7 * 24 * 3600 * 1000;
export const CLOCK_FORM = 'SECONDS+SECONDS with a base above 0 and up to a week, such as 10+0.1';

/** Undefined unless the text has `CLOCK_FORM`. */
export function parseClock(text: string): { clockMs: number; incrementMs: number } | undefined {
  const [, base, increment = '0'] = /^\s*(\d*\.?\d+)\s*(?:\+\s*(\d*\.?\d+)\s*)?$/.exec(text) ?? [];
  const [clockMs, incrementMs] = [base, increment].map((seconds) => Math.round(1000 * Number(seconds)));
  return clockMs > 0 && Math.max(clockMs, incrementMs) <= MAX_MS ? { clockMs, incrementMs } : undefined;
}

export function formatClock({ clockMs, incrementMs }: Partial<Limits>): string {
  return `${(clockMs ?? 0) / 1000}+${(incrementMs ?? 0) / 1000}`;
}

/** What a bot plays under: each limit of its own replaces the run's of that kind. */
export function limitsOf(bot: { readonly limits?: OwnLimits }, runLimits: Limits): Limits {
  return { ...runLimits, ...bot.limits };
}

/** The same as a `Seat` holds them. */
export function seatLimitsOf(bot: { readonly limits?: OwnLimits }, runLimits: Limits): Limits | undefined {
  return bot.limits && frozenCopy(limitsOf(bot, runLimits));
}

export function isTimed({ timeMs, clockMs }: Limits): boolean {
  return timeMs !== null || clockMs !== null;
}

/** A search needs a few nodes to stop, and under any limit it may look at each legal move once. */
export function allowedNodes(limit: number, legalMoves: number): number {
  return limit + Math.floor(limit / 10) + legalMoves;
}

export function describeSilentBots(labels: readonly string[]): string {
  return `The node limit is unchecked for ${firstFew(labels, 5)}, since no nodes were reported.`;
}

/** Such as "50 ms a move, 1000 nodes"; empty without limits. */
export function describeLimits(limits: Partial<Limits>): string {
  const { timeMs = null, clockMs = null, nodes = null } = limits;
  return [
    timeMs === null ? '' : `${timeMs} ms a move`,
    clockMs === null ? '' : `clock ${formatClock(limits)}`,
    nodes === null ? '' : `${nodes} nodes`,
  ]
    .filter((part) => part !== '')
    .join(', ');
}

/** Reads what `describeLimits` wrote. */
export function parseLimits(text: string): OwnLimits {
  const parts = text.split(',').filter((part) => part.trim() !== '');
  const limits = parts.map((part): OwnLimits => {
    const [, timeMs, clock = '', nodes] = /^\s*(?:(\d+) ms a move|clock (.*)|(\d+) nodes)\s*$/i.exec(part) ?? [];
    const limit = timeMs ? { timeMs: Number(timeMs) } : nodes ? { nodes: Number(nodes) } : parseClock(clock);
    if (!limit)
      throw new InputError(`"${part.trim()}" is no limit such as "50 ms a move", "clock 10+0.1" or "1000 nodes".`);
    return limit;
  });
  return Object.assign({}, ...limits) as OwnLimits;
}
