// What the checks that play whole games have in common.
import type { Forfeit, GameRecord } from '../../match/record.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import { playerKey } from '../../roster/players.ts';
import { isSealed } from '../../roster/sealed.ts';
import { loadVersion } from '../../store/bots.ts';
import type { Run, RunConfig } from '../../store/runs.ts';
import { fixedDirector, type Director } from '../../tournament/director.ts';
import { gauntlet } from '../../tournament/tables.ts';
import type { Step, Steps } from '../steps.ts';
import type { Finding, PlayedCheck } from './checks.ts';

export function stepOf(
  { name, bot, opponent, settings, games, book }: PlayedCheck,
  config: Partial<RunConfig> = {},
): Step {
  const bots = withDistinctLabels([bot, opponent]);
  return { name: `"${name}"`, kind: 'regress', bots, book, config: { ...settings, games, ...config } };
}

export function gauntletDirector({ config }: Run): Director {
  return fixedDirector(gauntlet(2, config.rules.players, config.seed));
}

/** The labels of a step are distinct, and the bot under test keeps its own. */
export function seatOf({ bot }: PlayedCheck, { seats }: GameRecord): number {
  return seats.indexOf(bot.label);
}

/** A sealed module that is its own baseline needs no game. */
export function passAsSame({ session, parent }: Steps, { bot, opponent, settings }: PlayedCheck): Finding | undefined {
  const isSamePlayer = playerKey(bot, settings.limits) === playerKey(opponent, settings.limits);
  if (!isSamePlayer || !isSealed(loadVersion(session.db, bot.hash, parent.id).code)) return undefined;
  return { verdict: 'pass', summary: `It has the same code and parameters as ${opponent.label}.`, failures: [] };
}

export function describeForfeit({ reason, ply, detail }: Forfeit): string {
  return `forfeits at ply ${ply} (${reason}): ${detail}`;
}
