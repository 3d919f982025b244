import { GameFault, InputError, orRefusal, unknownName } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import { describePool, poolKey } from '../games/index.ts';
import { courseReader, positionTest, type Sort } from '../match/course.ts';
import { forfeitCode, type Outcomes } from '../match/outcomes.ts';
import type { ForfeitReason, GameRecord, Result } from '../match/record.ts';
import { playersNamed } from '../roster/name-lookup.ts';
import { MAX_RATED_BOTS, ratePool } from '../stats/ratings.ts';
import { aliasesReader } from './bots.ts';
import { chunksOf } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { playersOf, type RatedPlayers } from './players.ts';
import { chosenPools } from './ratings.ts';
import { movesReader, recordReader } from './records.ts';
import { holdsTrials, listRuns, type Run, type RunFilter } from './runs.ts';
import { bestFirst, marginOf, meritOf, type Candidate, type FoundGame } from './sorting.ts';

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
  /** Only games that reach the position after these moves, in any order and up to symmetry. */
  readonly position?: string;
  /** The biggest comeback, the most changes of lead or the closest game first. */
  readonly sort?: Sort;
  readonly offset?: number;
  readonly limit?: number;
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
  const rated = listRuns(db, filter).filter(({ config }) => !config.isLog);
  const pools = playersByPool(db, rated);
  const entriesIn = sql<string>(db, 'SELECT entries FROM games WHERE id = ?').pluck();
  return records.map((record) => {
    const pool = pools.find((each) => each.playerOfEntry.has(record.run));
    if (!pool) return record;
    const { players, playerOfEntry } = pool;
    const entries = JSON.parse(entriesIn.get(record.id)!) as number[];
    return { ...record, seats: entries.map((entry) => players[playerOfEntry.get(record.run)![entry]].label) };
  });
}

/** For each of the runs, whether each of its entries is a bot that `wanted` names. */
export function entriesNamed(db: Database, runs: readonly Run[], wanted: string | undefined): boolean[][] {
  const count = sql<number>(db, 'SELECT count(*) FROM entries WHERE run = ?').pluck();
  if (wanted === undefined) return runs.map(({ id }) => Array<boolean>(count.get(id)!).fill(true));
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
function upsetOf({ ranks, entries, seats }: Outcomes, first: number, elos: readonly number[]): number {
  let winner: number | undefined;
  let bestBeaten = -Infinity;
  for (let cell = first; cell < first + seats; cell++) {
    if (ranks[cell] !== 1) bestBeaten = Math.max(bestBeaten, elos[entries[cell]]);
    else if (winner === undefined) winner = elos[entries[cell]];
    else return 0;
  }
  return Math.round(100 * (bestBeaten - (winner as number))) / 100;
}

/** By the key of each pool in which the position is legal, a test of its games' ids. It must be legal in one. */
function positionTests(db: Database, runs: readonly Run[], position: string): Map<string, (id: number) => boolean> {
  const tests = new Map<string, (id: number) => boolean>();
  const problems = new Map<string, string>();
  const withMoves = runs.filter(({ played, config }) => played > 0 && !config.isUnchecked);
  for (const [key, [{ config }]] of groupBy(withMoves, (run) => poolKey(run.config))) {
    const [reaches, movesOf] = [orRefusal(() => positionTest(config, position)), movesReader(db, config)];
    if (reaches instanceof GameFault) throw reaches;
    if (reaches instanceof Error) problems.set(config.game, `${describePool(config)}: ${reaches.message}`);
    else tests.set(key, (id) => reaches(movesOf(id)));
  }
  if (tests.size > 0 || problems.size === 0) return tests;
  throw new InputError(['The position is legal in none of the games.', ...problems.values()].join('\n'));
}

/** Measures a run's games for a sort. */
function meritsIn(
  db: Database,
  { config }: Run,
  sort: Sort,
): (outcomes: Outcomes, game: number, id: number) => Partial<Candidate> {
  const [courseOf, movesOf] = config.isUnchecked ? [] : [courseReader(config), movesReader(db, config)];
  return (outcomes, game, id) => {
    const margin = marginOf(outcomes, game);
    return margin === undefined ? {} : meritOf(sort, margin, courseOf?.(movesOf!(id)));
  };
}

function* scan(db: Database, filter: GameFilter): Generator<Candidate> {
  const runs = listRuns(db, filter);
  const tests = filter.position === undefined ? undefined : positionTests(db, runs, filter.position);
  const [isBot, isOpponent] = [filter.bot, filter.opponent].map((wanted) => entriesNamed(db, runs, wanted));
  const elosByRun = filter.upsets ? eloOfEntries(db, filter) : undefined;
  for (const [position, run] of runs.entries()) {
    const [bots, opponents] = [isBot[position], isOpponent[position]];
    const elos = elosByRun?.get(run.id);
    if (!bots.includes(true) || !opponents.includes(true) || (filter.upsets && !elos)) continue;
    const reaches = run.config.isUnchecked ? undefined : tests?.get(poolKey(run.config));
    if (tests && !reaches) continue;
    const measure = filter.sort && run.played > 0 ? meritsIn(db, run, filter.sort) : undefined;
    for (const { firstId, outcomes } of chunksOf(db, run)) {
      for (let game = 0; game < outcomes.games; game++) {
        const first = game * outcomes.seats;
        let passes = false;
        for (let cell = first; cell < first + outcomes.seats && !passes; cell++) {
          passes = bots[outcomes.entries[cell]] && seatPasses(outcomes, first, cell, filter, opponents);
        }
        const upset = passes && elos ? upsetOf(outcomes, first, elos) : undefined;
        const id = firstId + game;
        if (!passes || (upset !== undefined && !(upset > 0)) || reaches?.(id) === false) continue;
        yield measure ? { id, upset, ...measure(outcomes, game, id) } : elos ? { id, upset, merit: upset } : { id };
      }
    }
  }
}

/** The games that pass the filter, in its order or else by run and index, one at a time. */
export function* findGames(db: Database, filter: GameFilter = {}): Generator<FoundGame> {
  if (filter.result === 'loss' && filter.bot === undefined)
    throw new InputError('Say whose losses you want with --bot.');
  const { offset = 0, limit = Infinity } = filter;
  let seen = 0;
  for (const game of filter.upsets || filter.sort ? bestFirst(scan(db, filter), offset + limit) : scan(db, filter)) {
    if (seen >= offset + limit) return;
    if (seen++ >= offset) yield game;
  }
}

/** The same games as records. */
export function* findRecords(db: Database, filter: GameFilter = {}): Generator<FoundRecord> {
  const read = recordReader(db);
  for (const game of findGames(db, filter)) yield Object.assign(read(game.id), game);
}

export interface PageOfGames {
  /** Of all pages. */
  readonly total: number;
  /** The newest game of all pages. Given as `upTo`, it keeps later games from shifting them. */
  readonly newest: number;
  /** From 1. Past the last page, it is the last. */
  readonly page: number;
  readonly records: readonly FoundRecord[];
}

/** A page of the games that pass the filter, in its order or else the newest first. */
export function pageOfGames(
  db: Database,
  filter: GameFilter,
  { size, page: wanted = 1, upTo = Infinity }: { size: number; page?: number; upTo?: number },
): PageOfGames {
  const [ids, figures]: [number[], (number | undefined)[]] = [[], []];
  for (const { id, figure } of findGames(db, filter)) {
    if (id > upTo) continue;
    ids.push(id);
    if (filter.sort) figures.push(figure);
  }
  if (!filter.upsets && !filter.sort) ids.sort((one, other) => other - one);
  const page = Math.min(wanted, Math.max(1, Math.ceil(ids.length / size)));
  const [read, first] = [recordReader(db), (page - 1) * size];
  const found = ids.slice(first, first + size).map((id, at) => ({ ...read(id), figure: figures.at(first + at) }));
  const records = withRatedNames(db, filter, found);
  return { total: ids.length, newest: ids.reduce((one, other) => Math.max(one, other), 0), page, records };
}

export function mostSeats(db: Database, filter: RunFilter): number {
  return listRuns(db, filter).reduce((most, { config }) => Math.max(most, config.rules.players), 2);
}
