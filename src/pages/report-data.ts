import type { GameRecord } from '../match/record.ts';
import { latestLeagues, standingsOf, type Standings } from '../procedures/league/standings.ts';
import { storedTest } from '../procedures/sprt.ts';
import { storedPath } from '../procedures/tune/plan.ts';
import type { Anchor, PoolRatings } from '../stats/pool.ts';
import type { Database } from '../store/database.ts';
import { forfeitsOf } from '../store/forfeits.ts';
import { statusOf } from '../store/listing.ts';
import { chosenPools, ratePools } from '../store/ratings.ts';
import { readRecord } from '../store/records.ts';
import { entriesOf, listRuns, type Run, type RunFilter } from '../store/runs.ts';
import { highlightsOf, type Highlights } from './highlights.ts';
import type { TestReport } from './sections/sequential-test.tsx';
import type { TuningReport } from './sections/tuning.tsx';

/** In a pool with more, only each bot's newest version is listed. */
const MOST_LISTED_BOTS = 200;
const MOST_TESTS = 12;
const MOST_TUNINGS = 4;

export interface PoolReport extends Pick<Highlights, 'margins'> {
  readonly ratings: PoolRatings;
  readonly notable: readonly { readonly title: string; readonly record: GameRecord }[];
}

/** All that the report page shows. A new section adds a field here, and its panel in report-page.tsx. */
export interface ReportData {
  readonly runs: readonly Run[];
  readonly running: readonly Run[];
  readonly leagues: readonly Standings[];
  readonly pools: readonly PoolReport[];
  /** The latest first. */
  readonly tests: readonly TestReport[];
  readonly tunings: readonly TuningReport[];
}

function poolReports(db: Database, filter: RunFilter, anchors: readonly Anchor[]): PoolReport[] {
  const pools = chosenPools(db, { ...filter, latest: MOST_LISTED_BOTS });
  const rated = ratePools(db, pools, anchors);
  return pools.map((pool, index) => {
    const { margins, notable } = highlightsOf(db, pool, rated[index]);
    const records = [...notable].map(([id, title]) => ({ title, record: readRecord(db, id) }));
    return { ratings: rated[index], margins, notable: records };
  });
}

function testReports(db: Database, runs: readonly Run[]): TestReport[] {
  const tests = runs.flatMap((run) => (run.config.sprt && run.played > 0 ? [{ run, settings: run.config.sprt }] : []));
  return tests
    .slice(-MOST_TESTS)
    .toReversed()
    .map(({ run, settings }) => {
      const { status, path } = storedTest(db, run);
      const [candidate, baseline] = entriesOf(db, run.id).map(({ label }) => label);
      return { run: run.id, candidate, baseline, settings, status, path, forfeitsByBot: forfeitsOf(db, [run]) };
    });
}

function tuningPaths(db: Database, runs: readonly Run[]): TuningReport[] {
  const tunings = runs.filter(({ kind, played }) => kind === 'tune' && played > 0);
  return tunings
    .slice(-MOST_TUNINGS)
    .toReversed()
    .map((run) => ({ ...storedPath(db, run.id), forfeitsByBot: forfeitsOf(db, [run]) }));
}

/** Reads in one transaction, so that all sections tell of the same games while a run adds more. */
export function readReport(db: Database, filter: RunFilter = {}, anchors: readonly Anchor[] = []): ReportData {
  return db.transaction(() => {
    const runs = listRuns(db, filter);
    return {
      runs,
      running: runs.filter((run) => statusOf(db, run) === 'running' && run.config.games > 0),
      leagues: latestLeagues(db, runs).map((run) => standingsOf(db, run)),
      pools: poolReports(db, filter, anchors),
      tests: testReports(db, runs),
      tunings: tuningPaths(db, runs),
    };
  })();
}
