// What each kind of run has found, shown by the same code as in the terminal.
import type { ComponentChildren, JSX } from 'preact';
import { standingsOf } from '../../procedures/league/standings.ts';
import type { SuiteResult } from '../../procedures/regress/regress.ts';
import { storedResult, type Totals } from '../../procedures/steps.ts';
import { storedTuning } from '../../procedures/tune/tune.ts';
import { InputError } from '../../base/errors.ts';
import type { Database } from '../../store/database.ts';
import { describeOverrun } from '../../store/overruns.ts';
import { rateStored } from '../../store/ratings.ts';
import { holdsTrials, listRuns, type Run } from '../../store/runs.ts';
import { renderSummary } from '../../text/suite/text.ts';
import { renderTuning } from '../../text/tuning.ts';
import type { ShownGame } from '../../web/page-data.ts';
import { Panel } from '../chart.tsx';
import type { Report } from '../report.ts';
import { ForfeitList } from '../sections/forfeits.tsx';
import { LeagueSection, listedPools, PoolSection } from '../sections/pool.tsx';
import { SequentialTestPanel } from '../sections/sequential-test.tsx';
import { TuningPanels } from '../sections/tuning.tsx';
import { Markdown } from './markdown.tsx';

type Finding = (report: Report, run: Run) => ComponentChildren;

function Result({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <Panel title="Result" wide>
      {children}
    </Panel>
  );
}

/** For the procedures whose result takes more than their games to work out, and is stored when they finish. */
function stored<Result extends Totals>(show: (result: Result, report: Report) => ComponentChildren): Finding {
  return (report, run) => {
    const result = storedResult<Result>(report.db, run);
    const lack = run.isFinished
      ? `An earlier release did not store its result. "arena resume ${run.id}" shows it, and adds it to this page.`
      : 'It is not finished. Its steps so far are listed below.';
    return <Result>{result ? show(result, report) : <p>{lack}</p>}</Result>;
  };
}

function failureFile(run: number, check: number, failure: number): string {
  return `run-${run}-failure-${check + 1}-${failure + 1}.html`;
}

/** The game behind a `failureFile`, whose numbers count from 1. */
export function failureOf(db: Database, run: Run, check: number, failure: number): ShownGame {
  const record = storedResult<SuiteResult>(db, run)?.checks?.[check - 1]?.failures[failure - 1]?.record;
  if (!record) throw new InputError(`Run ${run.id} has no such failure.`);
  return record;
}

function suite(result: SuiteResult, { replayAt }: Report): ComponentChildren {
  const checks = result.checks.map((check, checkAt) => ({
    ...check,
    // Forfeits in stored games are listed below instead, under the ids that those games have now.
    forfeitsByBot: check.forfeitsByBot.filter(({ first }) => first.game === null),
    failures: check.failures.map((failure, at) => ({
      ...failure,
      replay: replayAt(failureFile(result.run, checkAt, at), failure.record),
    })),
  }));
  return (
    <>
      <Markdown text={renderSummary({ ...result, checks }, (replay) => replay)} />
      <ForfeitList bots={result.forfeitsByBot} />
    </>
  );
}

const tuning: Finding = ({ db }, run) => {
  const result = storedTuning(db, run);
  const tests = listRuns(db, { runs: [run.id] }).filter(({ config }) => config.sprt);
  return (
    <>
      <Result>
        <Markdown text={renderTuning(result, 'markdown', !run.isFinished)} />
      </Result>
      <TuningPanels tuning={result} />
      {tests.map((test) => (
        <SequentialTestPanel key={test.id} db={db} run={test} />
      ))}
    </>
  );
};

const tournament: Finding = (report, run) => {
  const [pool] = holdsTrials(run) ? [] : listedPools(report.db, { runs: [run.id], rankBy: run.config.rankBy });
  if (!pool) return null;
  // An anchor may name a bot that played in other runs only.
  const anchors = report.anchors.filter(({ bot }) => pool.bots.some((each) => each.bot === bot));
  return <PoolSection report={report} pool={pool} ratings={rateStored(report.db, pool, anchors)} />;
};

/** For the procedures whose page has charts or links that their text lacks. */
const ILLUSTRATED: Readonly<Record<string, Finding | undefined>> = {
  run: tournament,
  sprt: ({ db }, run) => <SequentialTestPanel db={db} run={run} />,
  tune: tuning,
  regress: stored(suite),
  league: ({ db }, run) => <LeagueSection league={standingsOf(db, run)} />,
};

/** A step is a plain test or tournament, whatever procedure it serves. */
export function findingOf(report: Report, run: Run): ComponentChildren {
  const kind = run.parent === null ? run.kind : run.config.sprt ? 'sprt' : 'run';
  const overrun = kind !== 'run' && describeOverrun(report.db, run);
  if (overrun)
    return (
      <Result>
        <p>{overrun} So the run has no verdict.</p>
      </Result>
    );
  const presentation = report.presentationOf(kind);
  const printed = presentation && stored((result) => <Markdown text={presentation.render(result, 'markdown')} />);
  return (ILLUSTRATED[kind] ?? printed ?? tournament)(report, run);
}
