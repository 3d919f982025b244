// The half of a ladder check that plays each level against itself as it was calibrated. Steps cannot show a drift of
// all levels together.
import { InputError } from '../../base/errors.ts';
import { entryOf, type Entry } from '../../match/batch.ts';
import type { Book } from '../../options/book.ts';
import type { Ladder, StoredLevel } from '../../roster/ladder-file.ts';
import { hasChanged, oldLevel } from '../../roster/levels.ts';
import type { BotVersion, Entrant } from '../../roster/types.ts';
import { openYardstick } from '../../roster/yardstick.ts';
import { widened, type EloEstimate } from '../../stats/scale.ts';
import { describeLead, meetingResults, RESTS_ON_FORFEITS, type MeetingResults } from '../meetings.ts';
import { worstVerdict, type Steps, type Verdict } from '../steps.ts';
import type { Check, Finding } from './checks.ts';
import { describeHopeless } from './games.ts';
import type { Planning } from './plan.ts';

/** A level that is not settled plays fresh games, so many times the first number. */
const LOOKS = [1, 4, 16];
/** Levels that are as strong as they were fail one check in a hundred at most, where a 95% interval errs in five. */
const RARER = 5;

export interface Drift {
  /** The levels whose bot has changed, each with its old self. */
  readonly pairs: readonly (readonly [today: Entry, old: Entry])[];
  /** Why they cannot be compared, with the remedy. */
  readonly obstacle?: string;
  /** For the command that restores them. */
  readonly file: string;
  readonly margin: number;
  readonly games: number;
}

function isSamePlayer(one: Entry, other: Entry): boolean {
  return JSON.stringify([one.params, one.limits]) === JSON.stringify([other.params, other.limits]);
}

/** `today` has a bot for each of the `levels`. The ladder's path starts at `folder`. */
export async function planDrift(
  { session, entrants }: Planning,
  { ladder, folder, file }: { ladder: Ladder; folder: string; file: string },
  levels: readonly StoredLevel[],
  today: readonly Entrant[],
): Promise<Pick<Drift, 'pairs' | 'obstacle'>> {
  const kept = new Map<string | undefined, BotVersion>();
  const pairs: [Entry, Entry][] = [];
  try {
    for (const [at, level] of levels.entries()) {
      const isChanged = hasChanged(level, today[at].version.code);
      if (isChanged && !kept.has(level.hash))
        kept.set(level.hash, await openYardstick(ladder, folder, session.roster())(level.hash));
      // A bot that the check names may bring other parameters to the same code. Without a hash, the old one is unknown.
      const old = level.hash && oldLevel((isChanged && kept.get(level.hash)) || today[at].version, level, ladder);
      if (!old || (!isChanged && isSamePlayer(old, today[at]))) continue;
      entrants.set(JSON.stringify([old.label, old.hash]), old);
      pairs.push([entryOf(today[at]), entryOf(old)]);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = ladder.yardstick
      ? 'Restore it, and commit it with the ladder.'
      : `Run "arena calibrate BOT --match ${file} --out ${file}" with the database that made the ladder. Or restore the old code for a while, and run "arena calibrate --check ${file} --out ${file}". Either saves one.`;
    const obstacle = `Its code has changed, so the levels may have drifted together. ${error.message} ${remedy}`;
    return { pairs: [], obstacle };
  }
  return { pairs };
}

/** Undefined while more games may settle it. An old level's forfeits are no sign that today's is stronger. */
function judge(
  { played, worst, best }: MeetingResults,
  margin: number,
  tests: number,
): Verdict | 'forfeits' | undefined {
  const isWithin = ({ low, high }: EloEstimate): boolean => -margin <= low && high <= margin;
  if (isWithin(played)) return isWithin(worst) && isWithin(best) ? 'pass' : 'forfeits';
  if (widened(played, tests).high < 0 || widened(worst, tests).low > 0) return 'fail';
  return widened(played, tests).low > 0 ? 'forfeits' : undefined;
}

export async function checkDrift(
  steps: Steps,
  { name, settings, book, combinations = 1 }: Check & { readonly book?: Book },
  { pairs, obstacle, file, margin, games }: Drift,
): Promise<Pick<Finding, 'verdict' | 'summary' | 'run'>> {
  if (obstacle) return { verdict: 'inconclusive', summary: obstacle };
  const tests = RARER * LOOKS.length * pairs.length * combinations;
  const faults: { verdict: Verdict; sentence: string; run: number }[] = [];
  let open = pairs;
  for (const times of LOOKS) {
    if (open.length === 0) break;
    const rounds = (times * games) / settings.rules.players;
    const meetings = open.map((_, at) => ({ bot: 2 * at, opponent: 2 * at + 1, rounds }));
    const config = { ...settings, seed: settings.seed + times };
    const step = { name: `"${name}" against its yardstick, ${times * games} games`, kind: 'regress', book, config };
    const { run, stoppedBy } = await steps.play({ ...step, bots: open.flat(), meetings });
    if (stoppedBy) return { verdict: 'inconclusive', summary: describeHopeless(stoppedBy), run: run.id };
    const results = meetingResults(steps.session.db, run, meetings);
    open = open.filter(([{ label }], at) => {
      const verdict = judge(results[at], margin, tests);
      const lead = `Against its old self, ${label} is at ${describeLead(results[at].played)}`;
      const add = (found: Verdict, end: string): unknown =>
        faults.push({ verdict: found, sentence: lead + end, run: run.id });
      if (verdict === 'fail') add('fail', '.');
      else if (verdict === 'forfeits') add('inconclusive', `, which ${RESTS_ON_FORFEITS}`);
      else if (!verdict && times === LOOKS.at(-1))
        add('inconclusive', `, and not surely within ${margin}: raise "games".`);
      return verdict === undefined;
    });
  }
  const verdict = worstVerdict(faults);
  const sentences = faults.map(({ sentence }) => sentence);
  if (verdict === 'fail') {
    sentences.unshift('The levels have drifted.');
    sentences.push(`"arena calibrate BOT --match ${file}" finds the settings that restore them.`);
  } else if (verdict === 'pass' && pairs.length > 0) {
    sentences.push(`Each level is within ${margin} Elo of what it was.`);
  }
  return { verdict, summary: sentences.join(' '), run: faults.at(0)?.run };
}
