// Checks a ladder in fresh games between neighbours.
import type { OwnLimits } from '../../match/limits.ts';
import type { Params } from '../../sdk/params.ts';
import { sumOfLeads, type EloEstimate } from '../../stats/scale.ts';
import type { Database } from '../../store/database.ts';
import { entriesOf } from '../../store/runs.ts';
import { describeLead, RESTS_ON_FORFEITS, type MeetingResult } from '../meetings.ts';
import { worstVerdict, type Verdict } from '../steps.ts';
import type { Bench } from './bench.ts';
import type { Match } from './match.ts';
import type { FoundLadder } from './search.ts';

/** A wanted gap is missed when it lies further than this share of itself outside the step's interval. */
const GAP_TOLERANCE = 0.2;

/** The rating is the sum of the steps above level 1. */
export interface Level extends EloEstimate {
  readonly level: number;
  readonly name?: string;
  readonly spec: string;
  readonly hash: string;
  readonly params: Params;
  readonly limits?: OwnLimits;
  readonly value?: number;
  readonly nodesPerMove: number | null;
  /** Its lead over the level below. */
  readonly step: MeetingResult | null;
  /** Only with `match`. */
  readonly match?: Match;
}

export interface Ladder {
  readonly verdict: Verdict;
  readonly notices: readonly string[];
  /** The run that checked it. */
  readonly checkRun: number | null;
  readonly levels: readonly Level[];
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** What is wrong with a step, if anything. A fault that chance can explain is inconclusive. */
function judge(step: EloEstimate, least: number, typical: number, gap?: number): [Verdict, string] | undefined {
  const { elo, low, high } = step;
  const figure = describeLead(step);
  if (high <= least) return ['fail', `is ${figure}, not above ${least}.`];
  if (low <= least) return ['inconclusive', `is ${figure}, not surely above ${least}.`];
  if (gap !== undefined) {
    const isMissed = Math.max(low - gap, gap - high) > GAP_TOLERANCE * gap;
    return isMissed ? ['fail', `is ${figure} instead of ${gap}.`] : undefined;
  }
  if (typical <= 0 || elo <= 2 * typical) return undefined;
  return [
    low > 2 * typical ? 'fail' : 'inconclusive',
    `is ${figure}, over twice the median of ${Math.round(typical)}.`,
  ];
}

export async function checkLadder(db: Database, bench: Bench, found: FoundLadder, minStep: number): Promise<Ladder> {
  const { rungs, gaps, mayBeUneven } = found;
  const notices = found.faults.map(({ notice }) => notice);
  if (rungs.length < 2) return { verdict: 'fail', notices, checkRun: null, levels: [] };
  const meetings = rungs.slice(1).map((_, below) => ({
    bot: below + 1,
    opponent: below,
    rounds: bench.roundsAt(below / Math.max(1, rungs.length - 2)),
  }));
  const { run, results: scorings } = await bench.check(rungs, meetings);
  const results = scorings.map(({ played }) => played);
  const typical = mayBeUneven ? 0 : median(results.map(({ elo }) => elo));
  const faults = scorings.flatMap(({ played, worst, best }, below) => {
    const faultIn = (step: EloEstimate): ReturnType<typeof judge> =>
      judge(step, minStep, typical, gaps?.[below % gaps.length]);
    const doubt: [Verdict, string] = ['inconclusive', `is ${describeLead(played)}, which ${RESTS_ON_FORFEITS}`];
    const fault = faultIn(played) ?? ((faultIn(worst) ?? faultIn(best)) && doubt);
    return fault ? [{ verdict: fault[0], notice: `The step from level ${below + 1} to ${below + 2} ${fault[1]}` }] : [];
  });
  const entries = entriesOf(db, run.id);
  return {
    verdict: worstVerdict([...found.faults, ...faults]),
    notices: [...notices, ...faults.map(({ notice }) => notice)],
    checkRun: run.id,
    levels: rungs.map(({ name, spec, hash, params, limits, value, match }, at) => ({
      level: at + 1,
      name,
      spec,
      hash,
      params,
      limits,
      value,
      // Steps that share a book are not independent.
      ...sumOfLeads(results.slice(0, at), run.config.dealing === undefined),
      nodesPerMove: entries[at].nodes > 0 ? Math.round(entries[at].nodes / entries[at].moves) : null,
      step: results[at - 1] ?? null,
      match,
    })),
  };
}
