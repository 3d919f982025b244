import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { InputError, unknownName } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { counted } from '../../base/numerals.ts';
import { barePool, ruleNamed, type Pool } from '../../games/index.ts';
import { forfeited, type Forfeited } from '../../match/forfeit-tally.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { guardsFrom } from '../../options/settings.ts';
import { GUARD_OPTIONS, POOLS_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { eachOnce, withDistinctLabels } from '../../roster/entrants.ts';
import type { Database } from '../../store/database.ts';
import { forfeitsOf } from '../../store/forfeits.ts';
import { entriesOf, getRun, type Run } from '../../store/runs.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { describeLead, meetingResults } from '../meetings.ts';
import type { Procedure } from '../procedure.ts';
import { planOf, Steps, worstVerdict, type Totals, type Verdict } from '../steps.ts';
import type { Check, Failure, Finding } from './checks.ts';
import { clearSuiteFiles, type SuiteFiles } from './files.ts';
import { CHECK_KINDS } from './kinds.ts';
import { planChecks, type Planning } from './plan.ts';
import { readSuite, type StatedCheck } from './suite-file.ts';

export const SUITE_OPTIONS = {
  bot: { kind: 'text', value: 'spec', help: 'check this bot in place of the ones that the suite names' },
  only: { kind: 'texts', value: 'check', help: 'run the checks of this name or kind; may be repeated' },
  update: { kind: 'switch', help: 'record the golden games again' },
  out: {
    kind: 'text',
    value: 'dir',
    help: 'for a replay of each failure, junit.xml and summary.md',
    usual: DEFAULT_SUITE.out,
  },
  junit: { kind: 'text', value: 'file', help: 'another place for the JUnit XML' },
  markdown: { kind: 'text', value: 'file', help: 'another place for the Markdown summary' },
  seed: {
    kind: 'number',
    value: 'n',
    help: 'the same seed gives the same games',
    usual: `the suite's, or ${DEFAULT_SUITE.seed}`,
  },
} as const satisfies OptionTable;

export interface SuiteOptions
  extends SessionOptions, OptionsOf<typeof SUITE_OPTIONS & typeof GUARD_OPTIONS & typeof POOLS_OPTIONS> {
  readonly suite?: string;
}

interface SuitePlan extends SuiteFiles {
  readonly suite: string;
  readonly checks: readonly Check[];
}

export interface CheckResult extends Omit<Finding, 'forfeitsByBot'>, Forfeited, Pool, Pick<Check, 'name' | 'kind'> {
  readonly bot: string;
  readonly failures: readonly Failure[];
  /** In this sitting. */
  readonly seconds: number;
}

/** After a stop, the checks that were not finished are inconclusive. */
export interface SuiteResult extends Totals, Omit<SuitePlan, 'checks'> {
  readonly verdict: Verdict;
  readonly checks: readonly CheckResult[];
}

function resultOf(db: Database, { name, kind, bot, settings }: Check, finding: Finding, seconds = 0): CheckResult {
  const forfeits =
    finding.run === undefined ? (finding.forfeitsByBot ?? []) : forfeitsOf(db, [getRun(db, finding.run)]);
  return {
    name,
    kind,
    bot: bot.label,
    ...barePool(settings),
    ...finding,
    failures: finding.failures ?? [],
    ...forfeited(forfeits),
    seconds,
  };
}

/** `run` holds the games that the check had when the suite was stopped. */
function unfinished(db: Database, run?: Run): Finding {
  const stopped = { verdict: 'inconclusive', summary: 'The suite was stopped before this check was done.' } as const;
  if (!run || run.played === 0 || entriesOf(db, run.id).length !== 2) return stopped;
  const [{ played }] = meetingResults(db, run);
  const summary = `${stopped.summary} So far its lead is ${describeLead(played)} in ${counted(played.games, 'game')}.`;
  return { ...stopped, summary, run: run.id };
}

/** Plays what is missing of a suite. */
function finishSuite(session: Session, run: Run): Promise<SuiteResult> {
  const { db } = session;
  const { checks, ...files } = planOf<SuitePlan>(db, run);
  // A resumed suite may find the files of a later run.
  clearSuiteFiles(files);
  const steps = new Steps(session, run);
  const done: CheckResult[] = [];
  const soFar = (): Omit<SuiteResult, Exclude<keyof Totals, keyof Forfeited>> => {
    const open = checks
      .slice(done.length)
      .map((check, at) => resultOf(db, check, unfinished(db, at === 0 ? steps.latest : undefined)));
    const results = [...done, ...open];
    const forfeits = forfeited(results.flatMap(({ forfeitsByBot }) => forfeitsByBot));
    return { verdict: worstVerdict(results), ...forfeits, ...files, checks: results };
  };

  return steps.finish(async () => {
    for (const check of checks) {
      session.tell(`Check ${done.length + 1} of ${checks.length}: ${check.name}`);
      const start = performance.now();
      steps.latest = undefined;
      const finding = await CHECK_KINDS[check.kind].perform(steps, check);
      done.push(resultOf(db, check, finding, Math.round(performance.now() - start) / 1000));
    }
    return soFar();
  }, soFar);
}

/** Each with a name of its own. */
function chosenChecks(suite: string, only: readonly string[] = []): { label: string; stated: StatedCheck }[] {
  const checks = withDistinctLabels(
    readSuite(suite).map((stated) => ({ label: stated.values.name || stated.kind, stated })),
  );
  const names = (check: (typeof checks)[number]): string[] => [check.label, check.stated.kind];
  const unknown = only.find((word) => !checks.flatMap(names).includes(word));
  if (unknown !== undefined) throw unknownName('check', unknown, [...new Set(checks.flatMap(names))]);
  return checks.filter((check) => only.length === 0 || names(check).some((name) => only.includes(name)));
}

/** A flag that no check takes would give a pass for rules that were never played. */
function refuseIdleFlags({ game, players, size, rule = {} }: SuiteOptions, checks: readonly Check[]): void {
  const open = checks.filter(({ kind }) => !CHECK_KINDS[kind].isTiedToRules);
  const demand = (option: string, name: string): void => {
    if (open.some(({ settings }) => ruleNamed(settings, name))) return;
    const cause = open.length > 0 ? `no game of theirs has the rule "${name}"` : 'they hold under their own rules only';
    throw optionError(option, `applies to none of the checks, since ${cause}.`);
  };
  if (game !== undefined) demand('game', 'players');
  if (players !== undefined) demand('players', 'players');
  if (size !== undefined) demand('size', 'width');
  for (const name of Object.keys(rule)) demand('rule', name);
}

/** Runs a suite's checks in order. A mistake in the suite throws an InputError before anything is played. */
async function runSuite(options: SuiteOptions): Promise<SuiteResult> {
  const { suite = DEFAULT_SUITE.suite } = options;
  const files = clearSuiteFiles(options);
  wholeNumber('seed', options.seed, 0, Number.MAX_SAFE_INTEGER);
  const guards = guardsFrom(options);
  const chosen = chosenChecks(suite, options.only);

  return Session.with(options, guards, async (session) => {
    session.local.warmUp(Infinity);
    const planning: Planning = { session, overrides: options, entrants: new Map(), recordings: new Set() };
    const checks: Check[] = [];
    for (const { stated, label } of chosen)
      checks.push(...(await planChecks(planning, stated, CHECK_KINDS[stated.kind], label)));
    refuseIdleFlags(options, checks);
    // A check's name is the key of its stored games.
    const twin = [...groupBy(checks, ({ name }) => name)].find(([, named]) => named.length > 1);
    if (twin) throw new InputError(`With its rules added, a check is named "${twin[0]}" like another. Rename one.`);
    const plan: SuitePlan = { suite, ...files, checks };
    const config = { ...checks[0].settings, guards, sharesLuck: true } as const;
    const entrants = eachOnce([...planning.entrants.values()]);
    const pools = checks.map(({ settings }) => settings);
    return finishSuite(session, await session.start({ kind: 'regress', config, entrants, pools, plan }));
  });
}

export const SUITE: Procedure<SuiteOptions, SuiteResult> = {
  options: {
    ...GUARD_OPTIONS,
    ...POOLS_OPTIONS,
    ...SUITE_OPTIONS,
    suite: { kind: 'text' },
    botFolder: { kind: 'text' },
  },
  start: runSuite,
  finish: finishSuite,
};
