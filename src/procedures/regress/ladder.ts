import type { EloEstimate } from '../../stats/scale.ts';
import { describeLead, meetingDirector, meetingResults, RESTS_ON_FORFEITS } from '../meetings.ts';
import { worstVerdict, type Steps, type Verdict } from '../steps.ts';
import type { Finding, LadderCheck } from './checks.ts';
import { describeForfeit } from './games.ts';

/** In half 95% intervals. That is three standard errors, so an unchanged step fails once in a thousand checks. */
const SURE_FALL = 1.6;

/** What is wrong with a step, if anything. The recorded lead was measured too, so its error counts. */
function judge(step: EloEstimate, recorded: EloEstimate | null, shrink: number): [Verdict, string] | undefined {
  const { elo, low, high } = step;
  if (high <= 0) return ['fail', 'so the order is broken'];
  const least = Math.max(0, (1 - shrink) * (recorded?.elo ?? 0));
  if (recorded && recorded.elo - elo > SURE_FALL * Math.hypot(high - elo, recorded.elo - recorded.low))
    return ['fail', `and has shrunk from ${describeLead(recorded)}`];
  return low > least ? undefined : ['inconclusive', `and not surely above ${Math.round(least)}: raise "games"`];
}

/** Neighbours meet again, and each lead is compared with the one in the ladder's file. */
export async function checkSteps(steps: Steps, check: LadderCheck): Promise<Finding> {
  const { name, levels, settings, shrink, book } = check;
  const { players } = settings.rules;
  const meetings = check.steps.map(({ games }, below) => ({
    bot: below + 1,
    opponent: below,
    rounds: games / players,
  }));
  const games = check.steps.reduce((sum, step) => sum + step.games, 0);
  const { run, stoppedBy } = await steps.play(
    { name: `"${name}"`, kind: 'regress', bots: levels, book, config: { ...settings, games } },
    (started) => meetingDirector(started, meetings),
  );
  if (stoppedBy) {
    const summary = `"${stoppedBy.bot}" finishes no game. In game ${stoppedBy.game} it ${describeForfeit(stoppedBy)}`;
    return { verdict: 'fail', summary, run: run.id, failures: [] };
  }
  const results = meetingResults(steps.session.db, run, meetings);
  const faults = results.flatMap(({ played, worst }, below) => {
    const { recorded } = check.steps[below];
    const doubt: [Verdict, string] = ['inconclusive', `which ${RESTS_ON_FORFEITS.replace(/\.$/, '')}`];
    const fault = judge(played, recorded, shrink) ?? (judge(worst, recorded, shrink) && doubt);
    const step = `The step from ${levels[below].label} to ${levels[below + 1].label} is ${describeLead(played)}`;
    return fault ? [{ verdict: fault[0], sentence: `${step}, ${fault[1]}.` }] : [];
  });
  const kept = check.steps.every(({ recorded }) => recorded)
    ? `, and none has lost ${Math.round(100 * shrink)}% of its size`
    : '. Their sizes are not checked, since the ladder has none for these rules';
  const leads = results.map(({ played }) => Math.round(played.elo)).join(', ');
  const summary =
    faults.map(({ sentence }) => sentence).join(' ') || `The order holds, with steps of ${leads} Elo${kept}.`;
  return { verdict: worstVerdict(faults), summary, run: run.id, failures: [] };
}
