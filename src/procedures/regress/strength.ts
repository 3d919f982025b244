import { joinScores } from '../../base/numerals.ts';
import { wholeRounds } from '../../options/settings.ts';
import type { GameRecord } from '../../match/record.ts';
import { scoreOfElo, widened } from '../../stats/scale.ts';
import type { SequentialTest } from '../../stats/sequential-test.ts';
import { checkSprtSettings, sprtEloLimit, type SprtSettings } from '../../stats/sprt.ts';
import type { Database } from '../../store/database.ts';
import type { Run } from '../../store/runs.ts';
import { findRecords } from '../../store/search.ts';
import type { ForfeitExample } from '../../tournament/summary.ts';
import { describeLead, meetingResults, RESTS_ON_FORFEITS } from '../meetings.ts';
import { sprtDirector, testOf } from '../sprt.ts';
import type { Steps } from '../steps.ts';
import type { CheckKind, Failure, Finding, PlayedCheck } from './checks.ts';
import { firstForks } from './forks.ts';
import { describeHopeless, passAsSame, seatOf, stepOf } from './games.ts';
import { number, PLAYED_KEYS, share, text, type Values } from './keys.ts';
import type { Planner } from './plan.ts';

const KEYS = {
  ...PLAYED_KEYS,
  baseline: text,
  revision: text,
  margin: number,
  alpha: number,
  beta: number,
  score: share,
  maxScore: share,
};
const USUAL_GAMES = { baseline: 10_000, score: 200 };
/** A false alarm in CI costs more than a few games, hence the small beta. */
const DEFAULT_TEST = { margin: 30, alpha: 0.05, beta: 0.01 };

interface BaselineCheck extends PlayedCheck {
  readonly sprt: SprtSettings;
}

interface ScoreCheck extends PlayedCheck {
  /** The least, which may be 0. */
  readonly score: number;
  readonly maxScore?: number;
}

async function planStrength(planner: Planner<Values<typeof KEYS>>): Promise<BaselineCheck | ScoreCheck> {
  const { stated } = planner;
  const { baseline, revision, score, maxScore, margin, alpha, beta } = { ...DEFAULT_TEST, ...stated.values };
  const check = await planner.check();
  const { settings } = check;
  if ([baseline, revision, score ?? maxScore].filter((value) => value !== undefined).length !== 1) {
    throw stated.error(
      'kind',
      'A strength check needs exactly one of "baseline", "revision" and "score", which "max-score" may join or replace.',
    );
  }
  if ((score ?? maxScore) !== undefined) {
    const extreme = (['score', 'maxScore'] as const).find((key) => [0, 1].includes(stated.values[key] ?? 0.5));
    if (extreme) throw stated.error(extreme, 'The score must be above 0% and below 100%.');
    if ((maxScore ?? 1) <= (score ?? 0)) throw stated.error('maxScore', '"max-score" must be above "score".');
    stated.required('opponent', 'the bot to score against');
    return { ...(await planner.played(check, USUAL_GAMES.score)), score: score ?? 0, maxScore };
  }
  const limit = sprtEloLimit('logistic', settings.rules.players);
  if (!(margin > 0 && margin <= limit))
    throw stated.error('margin', `The margin must be above 0 and at most ${limit} Elo.`);
  const sprt = { elo0: -margin, elo1: 0, alpha, beta, model: 'logistic' } as const;
  stated.located(() => checkSprtSettings(sprt, settings.rules.players));
  const opponent = await (baseline === undefined
    ? planner.bot(settings, revision)
    : planner.resolve('baseline', baseline, settings));
  return { ...(await planner.played(check, USUAL_GAMES.baseline, opponent)), sprt };
}

/** The bot's heaviest loss, where it has no baseline to differ from. */
function worstGame(db: Database, check: PlayedCheck, run: Run): Failure[] {
  let worst: { record: GameRecord; margin: number } | undefined;
  for (const record of findRecords(db, { runs: [run.id] })) {
    const seat = seatOf(check, record);
    const lead = record.scores[seat] - Math.max(...record.scores.filter((_, other) => other !== seat));
    const margin = record.forfeits.some((forfeit) => forfeit.seat === seat) ? -Infinity : lead;
    if (!worst || margin < worst.margin) worst = { record, margin };
  }
  return worst
    ? [
        {
          message: `Its worst game is ${worst.record.id}, which ended ${joinScores(worst.record.scores)}.`,
          record: worst.record,
        },
      ]
    : [];
}

/** An opponent that only forfeits says nothing about the bot. */
function afterForfeits(db: Database, check: PlayedCheck, run: Run, example: ForfeitExample): Finding {
  const summary = describeHopeless(example);
  if (example.bot !== check.bot.label) return { verdict: 'inconclusive', summary, run: run.id };
  return { verdict: 'fail', summary, run: run.id, failures: worstGame(db, check, run) };
}

async function checkAgainstBaseline(steps: Steps, check: BaselineCheck): Promise<Finding> {
  const { opponent, settings, combinations = 1 } = check;
  const sprt = { ...check.sprt, beta: check.sprt.beta / combinations, gameLimit: check.games };
  const { db } = steps.session;
  const same = passAsSame(steps, check);
  if (same) return same;
  const most = Math.max(check.games, wholeRounds('games', USUAL_GAMES.baseline, settings));
  const step = { ...stepOf(check, { sprt, games: most }), kind: 'sprt' };
  let test!: SequentialTest;
  const { run, stoppedBy } = await steps.play(step, (started) => sprtDirector(started, (test = testOf(started))));
  if (stoppedBy) return afterForfeits(db, check, run, stoppedBy);
  const { status } = test;
  const { reason, games, forfeits } = status;
  // The LLR moves little with each round, so even a rout may not reach its bound within few games.
  const verdict =
    status.verdict === 'inconclusive' && widened(status, combinations).high < sprt.elo0 ? 'fail' : status.verdict;
  // A test that has ended has seen either enough such games to rule out a rare slip, or all that its openings give.
  if (test.isAllIdentical && status.finished && forfeits.candidate + forfeits.baseline < games) {
    const summary = `It plays the same moves as ${opponent.label} in ${games} games.`;
    return { verdict: 'pass', summary, run: run.id };
  }
  const figures = `${describeLead(status)} against ${opponent.label} in ${games} games`;
  const remedy =
    reason === 'forfeits'
      ? `That ${RESTS_ON_FORFEITS}`
      : reason === null
        ? 'Raise "games" or "margin".'
        : 'The games repeat each other: use more openings.';
  const summary = {
    pass: `Not weaker by ${-sprt.elo0} Elo: ${figures}.`,
    fail: `Weaker: ${figures}.`,
    inconclusive: `Undecided: ${figures}. ${remedy}`,
  }[verdict];
  return { verdict, summary, run: run.id, failures: verdict === 'fail' ? firstForks(db, check, run) : [] };
}

function describeShare(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

/** Passes when the whole 95% interval lies within the bounds, and fails when none of it does, even widened for all combinations. */
async function checkScore(steps: Steps, check: ScoreCheck): Promise<Finding> {
  const { db } = steps.session;
  const { run, stoppedBy } = await steps.play(stepOf(check));
  if (stoppedBy) return afterForfeits(db, check, run, stoppedBy);
  const [{ played, worst, best }] = meetingResults(db, run);
  const { score, scoreLow, scoreHigh, games } = played;
  const { score: least, maxScore: most = 1 } = check;
  const isWithin = scoreLow >= least && scoreHigh <= most;
  // Forfeits of its own can keep a strong bot under the upper bound, as its opponent's can lift a weak one.
  const isAided = isWithin && (worst.scoreLow < least || best.scoreHigh > most);
  const wide = widened(played, check.combinations);
  const isBelow = Math.max(scoreHigh, scoreOfElo(wide.high)) < least;
  const isAbove = Math.min(scoreLow, scoreOfElo(wide.low)) > most;
  const verdict = isWithin && !isAided ? 'pass' : isBelow || isAbove ? 'fail' : 'inconclusive';
  const doubt = isAided
    ? ` That ${RESTS_ON_FORFEITS}`
    : verdict === 'inconclusive' && (scoreHigh < least || scoreLow > most)
      ? ` Among ${check.combinations} combinations that may be chance: raise "games".`
      : '';
  const [got, low, high, floor, ceiling] = [score, scoreLow, scoreHigh, least, most].map(describeShare);
  const wanted = most === 1 ? floor : least === 0 ? `at most ${ceiling}` : `${floor} to ${ceiling}`;
  const summary = `Scores ${got} against ${check.opponent.label} (95% interval ${low} to ${high}, ${games} games), and needs ${wanted}.${doubt}`;
  return { verdict, summary, run: run.id, failures: isBelow ? worstGame(db, check, run) : [] };
}

export const STRENGTH: CheckKind<typeof KEYS, BaselineCheck | ScoreCheck> = {
  keys: KEYS,
  plan: planStrength,
  perform: (steps, check) => ('sprt' in check ? checkAgainstBaseline(steps, check) : checkScore(steps, check)),
};
