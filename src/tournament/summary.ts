import type { Forfeit } from '../match/record.ts';
import type { Database } from '../store/database.ts';
import { entriesOf, type Run } from '../store/runs.ts';
import { findGames, findRecords } from '../store/search.ts';
import type { Ending } from './runner.ts';

export interface ForfeitExample extends Forfeit {
  readonly bot: string;
  readonly game: number;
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
  /** When `ending` is 'forfeits': the first forfeit of the bot that finished no game. */
  readonly stoppedBy?: ForfeitExample;
}

function firstForfeitOf(db: Database, run: number, bot: string): ForfeitExample | undefined {
  const [record] = findRecords(db, { runs: [run], bot, forfeit: true, limit: 1 });
  const forfeit = record?.forfeits.find(({ seat }) => record.seats[seat] === bot);
  return forfeit && { bot, game: record.id, ...forfeit };
}

export function summaryOf(db: Database, run: Run, { reason, entry, waiting }: Ending): RunSummary {
  const [first] = findGames(db, { runs: [run.id], limit: 1 });
  return {
    run: run.id,
    seed: run.config.seed,
    games: run.played,
    plannedGames: run.config.games,
    seconds: Math.round(1000 * run.seconds) / 1000,
    ending: reason,
    waitingGames: waiting,
    firstGame: first?.id ?? null,
    stoppedBy: entry === undefined ? undefined : firstForfeitOf(db, run.id, entriesOf(db, run.id)[entry].label),
  };
}
