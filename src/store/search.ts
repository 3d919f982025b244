import { InputError, unknownName } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import { poolKey } from '../games/index.ts';
import { forfeitCode, type Outcomes } from '../match/outcomes.ts';
import type { ForfeitReason, GameRecord, Result } from '../match/record.ts';
import { playersNamed } from '../roster/name-lookup.ts';
import { MAX_RATED_BOTS, ratePool } from '../stats/ratings.ts';
import { aliasesReader } from './bots.ts';
import { chunksOf } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { playersOf, type RatedPlayers } from './players.ts';
import { chosenPools } from './ratings.ts';
import { recordReader } from './records.ts';
import { entriesOf, holdsTrials, listRuns, type Run, type RunFilter } from './runs.ts';

/** With `bot`, the result, the forfeit and the margin are that bot's. Without, any seat's and the winner's. */
export interface GameFilter extends RunFilter {
  /** Any name that was printed for it, or its path. */
  readonly bot?: string;
  readonly opponent?: string;
  readonly result?: Result;
  readonly forfeit?: ForfeitReason | true;
  /** A seat's score less the best of the others. */
  readonly minMargin?: number;
  readonly maxMargin?: number;
  /** Only games won outright against a higher-rated bot, the largest gap first. */
  readonly upsets?: boolean;
  readonly offset?: number;
  readonly limit?: number;
}

export interface FoundGame {
  readonly id: number;
  /** With `upsets`: by how many Elo the best of the beaten bots is rated above the winner. */
  readonly upset?: number;
}

export type FoundRecord = GameRecord & FoundGame;

/** The players of some runs, pool by pool. A name means what it does in the ratings of each. */
function playersByPool(db: Database, runs: readonly Run[]): RatedPlayers[] {
  const keyOf = (run: Run): string => `${holdsTrials(run) ? run.id : ''}${poolKey(run.config)}`;
  return Array.from(groupBy(runs, keyOf).values(), (ofPool) => playersOf(db, ofPool));
}

/** Gives the seats the names that the ratings of these runs print, which tell a bot's versions apart. */
export function withRatedNames<Game extends GameRecord>(
  db: Database,
  filter: RunFilter,
  records: readonly Game[],
): Game[] {
  const pools = playersByPool(db, listRuns(db, filter));
  const entriesIn = sql<string>(db, 'SELECT entries FROM games WHERE id = ?').pluck();
  return records.map((record) => {
    const { players, playerOfEntry } = pools.find((pool) => pool.playerOfEntry.has(record.run))!;
    const entries = JSON.parse(entriesIn.get(record.id)!) as number[];
    return { ...record, seats: entries.map((entry) => players[playerOfEntry.get(record.run)![entry]].label) };
  });
}

/** For each of the runs, whether each of its entries is a bot that `wanted` names. */
export function entriesNamed(db: Database, runs: readonly Run[], wanted: string | undefined): boolean[][] {
  if (wanted === undefined) return runs.map(({ id }) => entriesOf(db, id).map(() => true));
  const aliasesOf = aliasesReader(db);
  const pools = playersByPool(db, runs);
  const all = pools.flatMap(({ players }) => players);
  const named = new Set(playersNamed(wanted, all, aliasesOf));
  if (named.size === 0) throw unknownName('bot', wanted, [...new Set(all.map(({ label }) => label))]);
  const byRun = new Map<number, boolean[]>();
  for (const { players, playerOfEntry } of pools) {
    const isNamed = (player: number): boolean => named.has(players[player]);
    for (const [run, numbers] of playerOfEntry) byRun.set(run, Array.from(numbers, isNamed));
  }
  return runs.map(({ id }) => byRun.get(id) as boolean[]);
}

/** Whether the seat in `cell`, of the game whose seats start at `first`, passes the filter. */
function seatPasses(
  outcomes: Outcomes,
  first: number,
  cell: number,
  filter: GameFilter,
  isOpponent: boolean[],
): boolean {
  const { ranks, scores, forfeits, entries, seats } = outcomes;
  if (filter.bot === undefined && ranks[cell] !== 1) return false;
  let bestOther = -Infinity;
  let sharesFirst = false;
  let meetsOpponent = filter.bot === undefined && isOpponent[entries[cell]];
  let forfeitsSeen = 1 << forfeits[cell];
  for (let other = first; other < first + seats; other++) {
    if (other === cell) continue;
    bestOther = Math.max(bestOther, scores[other]);
    sharesFirst ||= ranks[other] === 1;
    meetsOpponent ||= isOpponent[entries[other]];
    if (filter.bot === undefined) forfeitsSeen |= 1 << forfeits[other];
  }
  const result = ranks[cell] !== 1 ? 'loss' : sharesFirst ? 'draw' : 'win';
  const margin = scores[cell] - bestOther;
  const wantedForfeits =
    filter.forfeit === undefined ? -1 : filter.forfeit === true ? ~1 : 1 << forfeitCode(filter.forfeit);
  return (
    meetsOpponent &&
    (filter.result ?? result) === result &&
    (forfeitsSeen & wantedForfeits) !== 0 &&
    margin >= (filter.minMargin ?? -Infinity) &&
    margin <= (filter.maxMargin ?? Infinity)
  );
}

/** For each run's id, each entry's rating within the filter's runs. */
function eloOfEntries(db: Database, filter: RunFilter): Map<number, number[]> {
  const elos = new Map<number, number[]>();
  for (const pool of chosenPools(db, { ...filter, latest: MAX_RATED_BOTS })) {
    const eloOfBot = new Map(ratePool(pool).ratings.map(({ bot, elo }) => [bot, elo]));
    const eloOf = (bot: number): number => eloOfBot.get(pool.bots[bot].bot) ?? NaN;
    for (const [run, bots] of pool.botOfEntry) elos.set(run, Array.from(bots, eloOf));
  }
  return elos;
}

/** The best beaten rating less the winner's. NaN where a seat is not rated. */
export function upsetOf({ ranks, entries, seats }: Outcomes, first: number, elos: readonly number[]): number {
  let winner: number | undefined;
  let bestBeaten = -Infinity;
  for (let cell = first; cell < first + seats; cell++) {
    if (ranks[cell] !== 1) bestBeaten = Math.max(bestBeaten, elos[entries[cell]]);
    else if (winner === undefined) winner = elos[entries[cell]];
    else return 0;
  }
  return Math.round(100 * (bestBeaten - (winner as number))) / 100;
}

function* scan(db: Database, filter: GameFilter): Generator<FoundGame> {
  const runs = listRuns(db, filter);
  const [isBot, isOpponent] = [filter.bot, filter.opponent].map((wanted) => entriesNamed(db, runs, wanted));
  const elosByRun = filter.upsets ? eloOfEntries(db, filter) : undefined;
  for (const [position, run] of runs.entries()) {
    const [bots, opponents] = [isBot[position], isOpponent[position]];
    const elos = elosByRun?.get(run.id);
    if (!bots.includes(true) || !opponents.includes(true) || (filter.upsets && !elos)) continue;
    for (const { firstId, outcomes } of chunksOf(db, run)) {
      for (let game = 0; game < outcomes.games; game++) {
        const first = game * outcomes.seats;
        let passes = false;
        for (let cell = first; cell < first + outcomes.seats && !passes; cell++) {
          passes = bots[outcomes.entries[cell]] && seatPasses(outcomes, first, cell, filter, opponents);
        }
        const upset = passes && elos ? upsetOf(outcomes, first, elos) : undefined;
        if (passes && (upset === undefined || upset > 0)) yield { id: firstId + game, upset };
      }
    }
  }
}

/** The `count` largest upsets, in memory for twice that many. */
function largest(games: Iterable<FoundGame>, count: number): FoundGame[] {
  const best = (list: FoundGame[]): FoundGame[] => list.sort((one, other) => other.upset! - one.upset!).slice(0, count);
  let kept: FoundGame[] = [];
  for (const game of games) if (kept.push(game) > 2 * count) kept = best(kept);
  return best(kept);
}

/** The games that pass the filter, by run and then by index, one at a time. */
export function* findGames(db: Database, filter: GameFilter = {}): Generator<FoundGame> {
  if (filter.result === 'loss' && filter.bot === undefined)
    throw new InputError('Say whose losses you want with --bot.');
  const { offset = 0, limit = Infinity } = filter;
  let seen = 0;
  for (const game of filter.upsets ? largest(scan(db, filter), offset + limit) : scan(db, filter)) {
    if (seen >= offset + limit) return;
    if (seen++ >= offset) yield game;
  }
}

/** The same games as records. */
export function* findRecords(db: Database, filter: GameFilter = {}): Generator<FoundRecord> {
  const read = recordReader(db);
  for (const { id, upset } of findGames(db, filter)) yield upset === undefined ? read(id) : { ...read(id), upset };
}

export interface PageOfGames {
  /** Of all pages. */
  readonly total: number;
  /** The newest game of all pages. Given as `upTo`, it keeps later games from shifting them. */
  readonly newest: number;
  /** From 1. Past the last page, it is the last. */
  readonly page: number;
  readonly records: readonly GameRecord[];
}

/** A page of the games that pass the filter, the newest or the largest upset first. */
export function pageOfGames(
  db: Database,
  filter: GameFilter,
  { size, page: wanted = 1, upTo = Infinity }: { size: number; page?: number; upTo?: number },
): PageOfGames {
  const ids = Array.from(findGames(db, filter), ({ id }) => id).filter((id) => id <= upTo);
  if (!filter.upsets) ids.sort((one, other) => other - one);
  const page = Math.min(wanted, Math.max(1, Math.ceil(ids.length / size)));
  const records = withRatedNames(db, filter, ids.slice((page - 1) * size, page * size).map(recordReader(db)));
  return { total: ids.length, newest: ids.reduce((one, other) => Math.max(one, other), 0), page, records };
}

export function mostSeats(db: Database, filter: RunFilter): number {
  return listRuns(db, filter).reduce((most, { config }) => Math.max(most, config.rules.players), 2);
}
