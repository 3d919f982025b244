import { at } from '../../base/errors.ts';
import { calibratedFor, isCalibratedFor } from '../../games/calibrated.ts';
import { entryOf, type Entry } from '../../match/batch.ts';
import type { Book } from '../../options/book.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import { readLadder } from '../../roster/ladder-file.ts';
import { asLevel } from '../../roster/levels.ts';
import { parseSpec, specOf } from '../../roster/spec.ts';
import type { Entrant } from '../../roster/types.ts';
import { widened, type EloEstimate } from '../../stats/scale.ts';
import { describeLead, meetingResults, RESTS_ON_FORFEITS } from '../meetings.ts';
import { worstVerdict, type Steps, type Verdict } from '../steps.ts';
import type { Check, CheckKind, Finding } from './checks.ts';
import { checkDrift, planDrift, type Drift } from './drift.ts';
import { describeHopeless } from './games.ts';
import { flag, GAME_KEYS, number, share, text, type Values } from './keys.ts';
import type { Planner } from './plan.ts';

const KEYS = { ...GAME_KEYS, file: text, shrink: share, margin: number, nearest: flag };
const USUAL_GAMES = 400;
const DEFAULT_SHRINK = 0.5;
const DEFAULT_DRIFT = { margin: 50, games: 200 };
/** In half 95% intervals. That is three standard errors, so an unchanged step fails once in a thousand checks. */
const SURE_FALL = 1.6;

interface LadderStep {
  readonly games: number;
  /** The lead that the calibration measured. Null under other rules, where only the order is checked. */
  readonly recorded: EloEstimate | null;
}

/** Its `bot` is the top level. */
interface LadderCheck extends Check {
  /** From the weakest up. */
  readonly levels: readonly Entry[];
  readonly steps: readonly LadderStep[];
  /** The share of a step whose loss must be caught. */
  readonly shrink: number;
  readonly book?: Book;
  /** A suite that an earlier release began has none. */
  readonly drift?: Drift;
}

async function planLadder(planner: Planner<Values<typeof KEYS>>): Promise<LadderCheck> {
  const { stated, suite, name } = planner;
  const settings = planner.settings('file');
  const [file, folder] = [stated.required('file', 'the ladder that "arena calibrate" wrote'), stated.folderOf('file')];
  const ladder = at(stated.placeOf('file'), () => readLadder(file, folder));
  const fallback = { nearest: stated.values.nearest ?? false, request: 'check the nearest with "nearest: true"' };
  const pool = at(stated.placeOf('file'), () => calibratedFor(ladder.pools, settings, fallback));
  if (pool.levels.length < 2) throw stated.error('file', `"${file}" is no ladder of two levels or more.`);
  // The suite's own bot may well be another than the ladder's.
  const ownBot = suite.overrides.bot ?? (stated.states('bot') ? stated.values.bot : undefined);
  const given = ownBot === undefined ? undefined : parseSpec(ownBot);
  const from = !given ? folder : suite.overrides.bot === undefined ? stated.folderOf('bot') : '.';
  const entrants: Entrant[] = [];
  for (const level of pool.levels) {
    const source = [given?.source, given?.version].filter(Boolean).join('@');
    const spec = given ? specOf(source, { ...given.params, ...parseSpec(level.spec).params }) : level.spec;
    entrants.push(asLevel(await planner.resolve('file', spec, settings, from), level, ladder));
  }
  const isSamePool = isCalibratedFor(pool, settings);
  const levels = withDistinctLabels(entrants.map(entryOf));
  const { games, shrink = DEFAULT_SHRINK, margin = DEFAULT_DRIFT.margin } = stated.values;
  if (!(margin > 0)) throw stated.error('margin', 'The margin must be above 0.');
  const steps = pool.levels.slice(1).map(({ step }) => ({
    games: planner.rounded(games ?? step?.games ?? USUAL_GAMES, settings),
    recorded: (isSamePool && step) || null,
  }));
  const path = stated.pathOf('file') as string;
  const drift = {
    ...(await planDrift(suite, { ladder, folder, file: path }, pool.levels, entrants)),
    file: path,
    margin,
    games: planner.rounded(games ?? DEFAULT_DRIFT.games, settings),
  };
  const bot = levels[levels.length - 1];
  return { name, kind: stated.kind, settings, bot, levels, steps, shrink, drift, book: planner.book(settings) };
}

/** What is wrong with a step, if anything. The recorded lead was measured too, so its error counts. */
function judge(
  step: EloEstimate,
  recorded: EloEstimate | null,
  { shrink, combinations }: LadderCheck,
): [Verdict, string] | undefined {
  const { low } = step;
  const { elo, high } = widened(step, combinations);
  if (high <= 0) return ['fail', 'so the order is broken'];
  const least = Math.max(0, (1 - shrink) * (recorded?.elo ?? 0));
  if (recorded && recorded.elo - elo > SURE_FALL * Math.hypot(high - elo, recorded.elo - recorded.low))
    return ['fail', `and has shrunk from ${describeLead(recorded)}`];
  return low > least ? undefined : ['inconclusive', `and not surely above ${Math.round(least)}: raise "games"`];
}

/** Neighbours meet again, and each lead is compared with the one in the ladder's file. */
async function checkSteps(steps: Steps, check: LadderCheck): Promise<Finding> {
  const { name, levels, settings, shrink, book } = check;
  const { players } = settings.rules;
  const meetings = check.steps.map(({ games }, below) => ({
    bot: below + 1,
    opponent: below,
    rounds: games / players,
  }));
  const step = { name: `"${name}"`, kind: 'regress', bots: levels, book, config: settings, meetings };
  const { run, stoppedBy } = await steps.play(step);
  if (stoppedBy) return { verdict: 'fail', summary: describeHopeless(stoppedBy), run: run.id };
  const results = meetingResults(steps.session.db, run, meetings);
  const faults = results.flatMap(({ played, worst }, below) => {
    const { recorded } = check.steps[below];
    const doubt: [Verdict, string] = ['inconclusive', `which ${RESTS_ON_FORFEITS.replace(/\.$/, '')}`];
    const fault = judge(played, recorded, check) ?? (judge(worst, recorded, check) && doubt);
    const lead = `The step from ${levels[below].label} to ${levels[below + 1].label} is ${describeLead(played)}`;
    return fault ? [{ verdict: fault[0], sentence: `${lead}, ${fault[1]}.` }] : [];
  });
  const kept = check.steps.every(({ recorded }) => recorded)
    ? `, and none has lost ${Math.round(100 * shrink)}% of its size`
    : '. Their sizes are not checked, since the ladder has none for these rules';
  const leads = results.map(({ played }) => Math.round(played.elo)).join(', ');
  const summary =
    faults.map(({ sentence }) => sentence).join(' ') || `The order holds, with steps of ${leads} Elo${kept}.`;
  const drift = check.drift && (await checkDrift(steps, check, check.drift));
  const own = { verdict: worstVerdict(faults), summary, run: run.id };
  const verdict = worstVerdict([own, drift ?? own]);
  // The part that decides the verdict comes first.
  const [first, second] = drift && own.verdict !== verdict ? [drift, own] : [own, drift];
  return { verdict, summary: `${first.summary} ${second?.summary ?? ''}`.trim(), run: first.run ?? run.id };
}

export const LADDER: CheckKind<typeof KEYS, LadderCheck> = { keys: KEYS, plan: planLadder, perform: checkSteps };
