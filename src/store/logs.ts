// The games of a log that were abandoned. They are no records, and are kept with the log's run.
import type { BotIdentity } from '../match/record.ts';
import { sha256 } from '../roster/hash.ts';
import { playerKey } from '../roster/players.ts';
import { NO_LIMITS } from '../sdk/bot.ts';
import type { Database } from './database.ts';
import { attach, attachmentOf, type Run } from './runs.ts';

export interface Abandoned {
  /** The same for the same game in another copy of the log. */
  readonly key: string;
  readonly round: number;
  /** By `playerId`, which outlasts a merge and the deletion of other players. */
  readonly seats: readonly string[];
}

export function playerId(bot: BotIdentity, runLimits = NO_LIMITS): string {
  return sha256(playerKey(bot, runLimits)).slice(0, 16);
}

export function keepAbandoned(db: Database, run: Run, games: readonly Abandoned[]): void {
  if (games.length > 0) attach(db, run.id, 'abandoned', games);
}

export function abandonedIn(db: Database, runs: readonly Run[]): Abandoned[] {
  return runs.flatMap(({ id, config }) => (config.isLog && attachmentOf<Abandoned[]>(db, id, 'abandoned')) || []);
}
