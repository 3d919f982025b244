// What each stored run has found, for a list of runs. Judging a test again takes time, so its figures are kept.
import { arenaVersion } from '../files/package.ts';
import type { EloEstimate } from '../stats/scale.ts';
import { sql, type Database } from '../store/database.ts';
import { describeRun, type RunListing } from '../store/listing.ts';
import { describeOverrun } from '../store/overruns.ts';
import { attach, attachmentOf, type Run } from '../store/runs.ts';
import { writeIfFree } from '../store/writing.ts';
import { storedTest } from './sprt.ts';
import type { Verdict } from './steps.ts';

/** A test has its candidate's lead too. */
type Finding = { readonly verdict?: Verdict } & Partial<EloEstimate>;

export type JudgedRun = RunListing & Finding & { readonly gamesWithSteps: number };

interface Kept {
  /** All that the finding depends on, and that can change. */
  readonly basis: string;
  readonly finding: Finding;
}

/** Another release may judge the same games otherwise. */
const VERSION = arenaVersion();
const basisOf = ({ played, isFinished, config }: Run): string => [VERSION, played, isFinished, config.keepGoing].join();

function findingOf(db: Database, run: Run, fresh: Map<number, Kept>): Finding {
  if (!run.config.sprt) return { verdict: run.isFinished ? attachmentOf<Verdict>(db, run.id, 'verdict') : undefined };
  const kept = attachmentOf<Kept>(db, run.id, 'finding');
  if (kept?.basis === basisOf(run)) return kept.finding;
  const { verdict, elo, low, high } = storedTest(db, run).status;
  fresh.set(run.id, { basis: basisOf(run), finding: { verdict, elo, low, high } });
  return { verdict, elo, low, high };
}

export function judged(db: Database, runs: readonly Run[]): JudgedRun[] {
  const fresh = new Map<number, Kept>();
  const ofSteps = new Map(
    sql<[number, number]>(db, 'SELECT parent, sum(played) FROM runs WHERE parent NOT NULL GROUP BY parent').raw().all(),
  );
  const listed = runs.map((run) => {
    const found = findingOf(db, run, fresh);
    const finding: Finding = found.verdict && describeOverrun(db, run) ? { verdict: 'inconclusive' } : found;
    return { ...describeRun(db, run), gamesWithSteps: run.played + (ofSteps.get(run.id) ?? 0), ...finding };
  });
  if (fresh.size > 0) writeIfFree(db, () => fresh.forEach((kept, run) => attach(db, run, 'finding', kept)));
  return listed;
}
