import { counted } from '../base/numerals.ts';
import type { Forfeit, ForfeitReason } from '../match/record.ts';
import type { ShownGame } from './page-data.ts';

/** XML has no way to write control characters. */
export function xmlText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, '\u{fffd}');
}

export function milliseconds(ms: number): string {
  const [value, unit] = ms >= 1000 ? [ms / 1000, 's'] : ms >= 1 ? [ms, 'ms'] : [ms * 1000, 'µs'];
  return `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ${unit}`;
}

export function describeMove(mover: string, move: string, gain: number): string {
  const worth = gain === 0 ? '' : ` ${gain > 0 ? 'for' : 'and lost'} ${counted(Math.abs(gain), 'point')}`;
  return `${mover} ${move === 'pass' ? 'passed' : `played ${move}`}${worth}.`;
}

/** `names` are by seat. */
export function describeResult({ ranks, scores, forfeits }: ShownGame, names: readonly string[]): string {
  const winners = names.filter((_, seat) => ranks[seat] === 1);
  const best = scores[ranks.indexOf(1)];
  if (winners.length > 1) return `${new Intl.ListFormat('en').format(winners)} draw at ${counted(best, 'point')}.`;
  if (forfeits.length === names.length - 1) return `${winners[0]} wins by forfeit.`;
  if (names.length > 2) return `${winners[0]} wins with ${counted(best, 'point')}.`;
  return `${winners[0]} wins ${best} to ${Math.min(...scores)}.`;
}

const FAULTS: Readonly<Record<ForfeitReason, string>> = {
  illegal: 'it answered with an illegal move',
  error: 'it threw an error',
  timeout: 'it ran out of time',
  crash: 'it crashed',
  memory: 'it used too much memory',
  nodes: 'it searched too many nodes',
};

export function describeForfeit({ seats }: ShownGame, { seat, ply, reason }: Forfeit): string {
  return `${seats[seat]} forfeits after ${counted(ply, 'move')}: ${FAULTS[reason]}.`;
}

export function titleOf({ seats }: ShownGame): string {
  return [...new Set(seats)].join(' vs ');
}
