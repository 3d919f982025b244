import { joinScores } from '../../base/numerals.ts';
import type { Outcomes } from '../../match/outcomes.ts';
import type { GameRecord } from '../../match/record.ts';
import { playerKey } from '../../roster/players.ts';
import { isSealed } from '../../roster/sealed.ts';
import { SequentialTest } from '../../stats/sequential-test.ts';
import { loadVersion } from '../../store/bots.ts';
import { chunksOf } from '../../store/chunks.ts';
import type { Database } from '../../store/database.ts';
import type { Run } from '../../store/runs.ts';
import { findRecords } from '../../store/search.ts';
import type { Director } from '../../tournament/director.ts';
import type { ForfeitExample } from '../../tournament/summary.ts';
import { describeLead, onlyMeeting, RESTS_ON_FORFEITS } from '../meetings.ts';
import { sprtDirector } from '../sprt.ts';
import type { Steps } from '../steps.ts';
import type { BaselineCheck, Failure, Finding, PlayedCheck, ScoreCheck } from './checks.ts';
import { describeForfeit, gauntletDirector, seatOf, stepOf } from './games.ts';

/** The bot's heaviest loss, as the game to look at first. */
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
  const summary = `"${example.bot}" finishes no game. In game ${example.game} it ${describeForfeit(example)}`;
  if (example.bot !== check.bot.label) return { verdict: 'inconclusive', summary, run: run.id, failures: [] };
  return { verdict: 'fail', summary, run: run.id, failures: worstGame(db, check, run) };
}

/**
 * Whether the baseline, put in the bot's seat with the same random numbers, makes the same moves in every game
 * of the test. A test of two equal bots can fail by chance, and this cannot.
 */
async function playsIdentically(steps: Steps, check: BaselineCheck, test: Run): Promise<boolean> {
  const expected = [...chunksOf(steps.session.db, test)].flatMap(({ outcomes }) => [...outcomes.fingerprints]);
  let matches = 0;
  let differs = false;
  const director: Director = {
    get isDecided() {
      return differs;
    },
    horizon: () => Infinity,
    tableOf: () => Array.from({ length: test.config.rules.players }, () => 0),
    consume({ games, fingerprints }: Outcomes) {
      const first = fingerprints.findIndex((fingerprint, game) => fingerprint !== expected[matches + game]);
      differs = first >= 0;
      matches += differs ? first : games;
      return differs ? first + 1 : games;
    },
  };
  const step = stepOf(check, { games: test.played });
  await steps.play({ ...step, name: `${step.name}, the baseline alone`, bots: [check.opponent] }, () => director);
  return matches === expected.length;
}

export async function checkAgainstBaseline(steps: Steps, check: BaselineCheck): Promise<Finding> {
  const { bot, opponent, sprt, settings } = check;
  const { db } = steps.session;
  const isSamePlayer = playerKey(bot, settings.limits) === playerKey(opponent, settings.limits);
  if (isSamePlayer && isSealed(loadVersion(db, bot.hash, steps.parent.id).code)) {
    return { verdict: 'pass', summary: `It has the same code and parameters as ${opponent.label}.`, failures: [] };
  }
  const test = new SequentialTest(sprt, settings.rules.players, steps.parent.config.keepGoing);
  const step = { ...stepOf(check, { sprt }), kind: 'sprt' } as const;
  const { run, stoppedBy } = await steps.play(step, (started) => sprtDirector(started, test));
  if (stoppedBy) return afterForfeits(db, check, run, stoppedBy);
  const { status } = test;
  const { reason, games, high } = status;
  // The LLR moves little with each round, so even a rout may not reach its bound within few games.
  const verdict = status.verdict === 'inconclusive' && high < sprt.elo0 ? 'fail' : status.verdict;
  if (verdict !== 'pass' && (await playsIdentically(steps, check, run))) {
    return {
      verdict: 'pass',
      summary: `It plays the same moves as ${opponent.label} in all ${games} games.`,
      run: run.id,
      failures: [],
    };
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
  return { verdict, summary, run: run.id, failures: verdict === 'fail' ? worstGame(db, check, run) : [] };
}

function describeShare(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

/** Passes when the whole 95% interval lies within the bounds, and fails when none of it does. */
export async function checkScore(steps: Steps, check: ScoreCheck): Promise<Finding> {
  const { db } = steps.session;
  const { run, stoppedBy } = await steps.play(stepOf(check), gauntletDirector);
  if (stoppedBy) return afterForfeits(db, check, run, stoppedBy);
  const { played, worst, best } = onlyMeeting(db, run);
  const { score, scoreLow, scoreHigh, games } = played;
  const { score: least, maxScore: most = 1 } = check;
  const isWithin = scoreLow >= least && scoreHigh <= most;
  // Forfeits of its own can keep a strong bot under the upper bound, as its opponent's can lift a weak one.
  const isAided = isWithin && (worst.scoreLow < least || best.scoreHigh > most);
  const verdict = isWithin && !isAided ? 'pass' : scoreHigh < least || scoreLow > most ? 'fail' : 'inconclusive';
  const [got, low, high, floor, ceiling] = [score, scoreLow, scoreHigh, least, most].map(describeShare);
  const wanted = most === 1 ? floor : least === 0 ? `at most ${ceiling}` : `${floor} to ${ceiling}`;
  const summary = `Scores ${got} against ${check.opponent.label} (95% interval ${low} to ${high}, ${games} games), and needs ${wanted}.${isAided ? ` That ${RESTS_ON_FORFEITS}` : ''}`;
  return { verdict, summary, run: run.id, failures: scoreHigh < least ? worstGame(db, check, run) : [] };
}
