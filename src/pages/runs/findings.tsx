// What each kind of run has found, shown by the same code as in the terminal.
import type { ComponentChildren, JSX } from 'preact';
import type { HistoryResult } from '../../procedures/history/history.ts';
import type { DiffResult } from '../../procedures/diff/diff.ts';
import { standingsOf } from '../../procedures/league/standings.ts';
import type { ProbeResult } from '../../procedures/probe/probe.ts';
import type { SuiteResult } from '../../procedures/regress/regress.ts';
import { storedResult, type Totals } from '../../procedures/steps.ts';
import { storedTuning } from '../../procedures/tune/tune.ts';
import { InputError } from '../../base/errors.ts';
import { orderChanges } from '../../stats/order.ts';
import type { Anchor } from '../../stats/pool.ts';
import type { Database } from '../../store/database.ts';
import { statusOf } from '../../store/listing.ts';
import { describeOverrun } from '../../store/overruns.ts';
import type { StoredPool } from '../../store/pools.ts';
import { rateStored } from '../../store/ratings.ts';
import { holdsTrials, listRuns, oldestFirst, type Run } from '../../store/runs.ts';
import { renderCombinations } from '../../text/combinations.ts';
import { renderConclusions } from '../../text/diff.ts';
import { renderSummary } from '../../text/suite/text.ts';
import { renderTuning } from '../../text/tuning.ts';
import type { ShownGame } from '../../web/page-data.ts';
import { Panel } from '../chart.tsx';
import type { Report } from '../report.ts';
import { DiffPanels } from '../sections/diff.tsx';
import { ForfeitList } from '../sections/forfeits.tsx';
import { History } from '../sections/history.tsx';
import { LeagueSection, listedPools, PoolSection } from '../sections/pool.tsx';
import { Exploits } from '../sections/probe.tsx';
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

const tournament: Finding = (report, run) => {
  const unrated = run.config.isLog
    ? 'It is a log of games by people. "arena ratings --ladder FILE" shows where they stand.'
    : run.config.isPlayedOn && 'Its matches were played on from a position, so they are not rated.';
  if (unrated)
    return (
      <Result>
        <p>{unrated}</p>
      </Result>
    );
  const pools = holdsTrials(run) ? [] : listedPools(report.db, { runs: [run.id], rankBy: run.config.rankBy });
  // An anchor may name a bot that played in other runs only.
  const anchorsIn = ({ bots }: StoredPool): Anchor[] =>
    report.anchors.filter(({ bot }) => bots.some((each) => each.bot === bot));
  const ratings = pools.map((pool) => rateStored(report.db, pool, anchorsIn(pool)));
  return (
    <>
      {run.config.combinations && pools.length > 1 && (
        <Result>
          <Markdown text={renderCombinations(ratings, orderChanges(pools), 'markdown', false)} />
        </Result>
      )}
      {pools.map((pool, at) => (
        <PoolSection key={at} report={report} pool={pool} ratings={ratings[at]} />
      ))}
    </>
  );
};

/** For the procedures whose result takes more than their games to work out. Until it is stored, those are rated. */
function stored<Result extends Totals>(
  show: (result: Result, report: Report) => ComponentChildren,
  panels?: (result: Result) => JSX.Element,
): Finding {
  return (report, run) => {
    const result = statusOf(report.db, run) === 'running' ? undefined : storedResult<Result>(report.db, run);
    if (result)
      return (
        <>
          <Result>{show(result, report)}</Result>
          {panels?.(result)}
        </>
      );
    const lack = run.isFinished
      ? `An earlier release did not store its result. "arena resume ${run.id}" shows it, and adds it to this page.`
      : 'It has no result yet. Its games and steps so far are below.';
    return (
      <>
        <Result>
          <p>{lack}</p>
        </Result>
        {!run.isFinished && tournament(report, run)}
      </>
    );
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
      replay:
        replayAt(failureFile(result.run, checkAt, at), failure.record) +
        (failure.fork ? `#ply=${failure.fork.ply + 1}` : ''),
    })),
  }));
  return (
    <>
      <Markdown
        text={renderSummary({ ...result, checks }, (replay) => replay)}
        tones={checks.map(({ verdict }) => verdict)}
      />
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

/** As it stood after the run's last step, like its broken files. */
const league: Finding = ({ db }, run) => {
  const [{ created }] = oldestFirst(listRuns(db, { runs: [run.id] })).slice(-1);
  return <LeagueSection league={standingsOf(db, run, created)} />;
};

/** For the procedures whose page has charts or links that their text lacks. */
const ILLUSTRATED: Readonly<Record<string, Finding | undefined>> = {
  run: tournament,
  sprt: ({ db }, run) => <SequentialTestPanel db={db} run={run} />,
  tune: tuning,
  regress: stored(suite),
  history: stored((result: HistoryResult) => <History result={result} />),
  probe: stored((result: ProbeResult, report) => <Exploits report={report} result={result} />),
  diff: stored(
    (result: DiffResult) => <Markdown text={renderConclusions(result, 'markdown')} />,
    (result) => <DiffPanels result={result} />,
  ),
  league,
};

/** A step is a plain test or tournament, whatever procedure it serves. */
export function findingOf(report: Report, run: Run): ComponentChildren {
  const kind = run.parent === null ? run.kind : run.config.sprt ? 'sprt' : 'run';
  const presentation = report.presentationOf(kind);
  const printed = presentation && stored((result) => <Markdown text={presentation.render(result, 'markdown')} />);
  const finding = ILLUSTRATED[kind] ?? printed ?? tournament;
  // Ratings allow for an overrun, and a verdict cannot.
  const overrun = finding !== tournament && describeOverrun(report.db, run);
  if (!overrun) return finding(report, run);
  return (
    <Result>
      <p>{overrun} So the run has no verdict.</p>
    </Result>
  );
}
