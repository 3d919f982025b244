// What the checks that play whole games have in common.
import type { Forfeit, GameRecord } from '../../match/record.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import type { Run, RunConfig } from '../../store/runs.ts';
import { fixedDirector, type Director } from '../../tournament/director.ts';
import { gauntlet } from '../../tournament/tables.ts';
import type { Step } from '../steps.ts';
import type { PlayedCheck } from './checks.ts';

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

export function describeForfeit({ reason, ply, detail }: Forfeit): string {
  return `forfeits at ply ${ply} (${reason}): ${detail}`;
}
