import type { BotForfeits, StoredForfeit } from '../match/record.ts';
import type { Database } from '../store/database.ts';
import { forfeitsOf, storedLabels } from '../store/forfeits.ts';
import type { Run } from '../store/runs.ts';
import { findGames } from '../store/search.ts';
import type { Ending } from './runner.ts';

export interface ForfeitExample extends StoredForfeit {
  readonly bot: string;
}

/** What every command that plays says of its run. */
export interface RunSummary {
  readonly run: number;
  readonly seed: number;
  /** Stored so far, over all sittings, and the most that it will play. */
  readonly games: number;
  readonly plannedGames: number;
  readonly seconds: number;
  readonly ending: Ending['reason'];
  readonly waitingGames: number;
  /** The id of its first game, for `arena replay`. */
  readonly firstGame: number | null;
  /** Only the bots that forfeited. */
  readonly forfeitsByBot: readonly BotForfeits[];
  /** When `ending` is 'forfeits': the first forfeit of the bot that finished no game. */
  readonly stoppedBy?: ForfeitExample;
}

export function summaryOf(db: Database, run: Run, { reason, entry, waiting }: Ending): RunSummary {
  const [first] = findGames(db, { runs: [run.id], limit: 1 });
  const labelOf = storedLabels(db);
  const forfeitsByBot = forfeitsOf(db, [run], labelOf);
  const hopeless = forfeitsByBot.find(({ bot }) => entry !== undefined && bot === labelOf(run, entry));
  return {
    run: run.id,
    seed: run.config.seed,
    games: run.played,
    plannedGames: run.config.games,
    seconds: Math.round(1000 * run.seconds) / 1000,
    ending: reason,
    waitingGames: waiting,
    firstGame: first?.id ?? null,
    forfeitsByBot,
    stoppedBy: hopeless && { bot: hopeless.bot, ...hopeless.first },
  };
}
