// What the checks that play whole games have in common.
import type { Forfeit, GameRecord } from '../../match/record.ts';
import { playerKey } from '../../roster/players.ts';
import { isSealed } from '../../roster/sealed.ts';
import type { RunConfig } from '../../store/runs.ts';
import type { ForfeitExample } from '../../tournament/summary.ts';
import type { Step, Steps } from '../steps.ts';
import type { Finding, PlayedCheck } from './checks.ts';

export function stepOf(
  { name, bot, opponent, settings, games, book }: PlayedCheck,
  config: Partial<RunConfig> = {},
): Step {
  return { name: `"${name}"`, kind: 'regress', bots: [bot, opponent], book, config: { ...settings, games, ...config } };
}

/** The labels of a step are distinct, and the bot under test keeps its own. */
export function seatOf({ bot }: PlayedCheck, { seats }: GameRecord): number {
  return seats.indexOf(bot.label);
}

/** A sealed module that is its own baseline needs no game. */
export function passAsSame(steps: Steps, { bot, opponent, settings }: PlayedCheck): Finding | undefined {
  const isSamePlayer = playerKey(bot, settings.limits) === playerKey(opponent, settings.limits);
  if (!isSamePlayer || !isSealed(steps.entrantOf(bot).version.code)) return undefined;
  return { verdict: 'pass', summary: `It has the same code and parameters as ${opponent.label}.` };
}

export function describeForfeit({ reason, ply, detail }: Forfeit): string {
  return `forfeits at ply ${ply} (${reason}): ${detail}`;
}

export function describeHopeless(first: ForfeitExample): string {
  return `"${first.bot}" finishes no game. In game ${first.game} it ${describeForfeit(first)}`;
}
