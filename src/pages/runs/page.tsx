import { relative, resolve } from 'node:path';
import type { JSX } from 'preact';
import { DEFAULT_DB } from '../../base/defaults.ts';
import { counted } from '../../base/numerals.ts';
import { RULES_VERSION } from '../../games/index.ts';
import { shortHash } from '../../match/record.ts';
import { describeConditions } from '../../match/settings.ts';
import { changedParams } from '../../procedures/axis.ts';
import { specOf } from '../../roster/spec.ts';
import { storedProfile } from '../../store/bots.ts';
import type { Database } from '../../store/database.ts';
import { statusOf } from '../../store/listing.ts';
import { describeOverrun } from '../../store/overruns.ts';
import { entriesOf, listRuns, type Run } from '../../store/runs.ts';
import { pageOfGames } from '../../store/search.ts';
import { describeStart } from '../../text/runs.ts';
import { forShell } from '../../text/terminal.ts';
import { Label, Panel } from '../chart.tsx';
import { GameList } from '../game-list.tsx';
import type { Report } from '../report.ts';
import { Progress } from '../sections/progress.tsx';
import { GAMES_LINK, replayFile, runFile } from '../site.ts';
import { NAME_COLUMN, Table } from '../table.tsx';
import { textPage } from '../text-page.tsx';
import { findingOf } from './findings.tsx';
import { RunTable } from './list.tsx';

const MOST_SPECS = 100;
const LATEST_GAMES = 5;

function commandFor({ name }: Database, words: string): string {
  return `arena ${words}${name === resolve(DEFAULT_DB) ? '' : ` --db ${forShell(relative('.', name))}`}`;
}

/** Imported bots have no code, so no spec can enter them. */
function Specs({ db, run }: { db: Database; run: Run }): JSX.Element | null {
  const entries = entriesOf(db, run.id).slice(0, run.variesOneBot ? 1 : MOST_SPECS);
  const rows = entries.flatMap((entry) => {
    const profile = storedProfile(db, entry.hash);
    const spec =
      profile && specOf(`${entry.name}@${shortHash(entry.hash)}`, changedParams({ ...entry, version: { profile } }));
    return spec ? { key: entry.label, cells: [<Label text={entry.label} />, <code>{forShell(spec)}</code>] } : [];
  });
  if (rows.length === 0) return null;
  return (
    <Panel title="Specs" caption="Each enters the very version that played here, from this database." wide>
      <Table label="Specs" kind="specs" columns={[NAME_COLUMN, { title: 'Spec', kind: 'name' }]} rows={rows} />
    </Panel>
  );
}

function Games({ report, run }: { report: Report; run: Run }): JSX.Element | null {
  const { total, records } = pageOfGames(report.db, { runs: [run.id] }, { size: LATEST_GAMES });
  if (total === 0 || run.config.isUnchecked) return null;
  const all = report.surroundings.live ? (
    <a href={`${GAMES_LINK.href}?run=${run.id}`}>Browse all {counted(total, 'game')}</a>
  ) : (
    <>
      <code>{commandFor(report.db, `games --run ${run.id}`)}</code> lists all {counted(total, 'game')}.
    </>
  );
  return (
    <Panel title="Latest games" caption={all} wide>
      <GameList records={records} hrefOf={(record) => report.replayAt(replayFile(record.id), record)} />
    </Panel>
  );
}

function Status({ report: { db, surroundings }, run }: { report: Report; run: Run }): JSX.Element {
  const status = statusOf(db, run);
  if (status === 'finished') return <>It is finished.</>;
  if (status === 'running')
    return (
      <span class="ongoing">{surroundings.live ? 'It is running.' : 'It was running when this was written.'}</span>
    );
  if (run.config.isPartial || run.rulesVersion !== RULES_VERSION || describeOverrun(db, run))
    return <>It was stopped, and cannot go on.</>;
  const isPlayedOut = run.parent === null && run.config.sprt && run.played >= run.config.games;
  const more = isPlayedOut ? ` --games ${2 * run.played}` : '';
  return (
    <>
      It was stopped. To go on: <code>{commandFor(db, `resume ${run.parent ?? run.id}${more}`)}</code>
    </>
  );
}

export function runPage(report: Report, run: Run): string {
  const { db } = report;
  const { id, kind, parent, config } = run;
  const steps = listRuns(db, { runs: [id] }).filter((step) => step.id !== id);
  return textPage(
    report.surroundings,
    `Run ${id}: ${parent === null ? (report.presentationOf(kind)?.title ?? kind) : 'step'}`,
    <>
      <p class="muted">
        {describeConditions(config)}, seed {config.seed}. Started {describeStart(run)} UTC.{' '}
        <Status report={report} run={run} />{' '}
        {parent !== null && report.hasPage(parent) && <a href={runFile(parent)}>It is a step of run {parent}.</a>}
      </p>
      <Progress report={report} runs={[run, ...steps]} />
      <div id="finding" class="panels">
        {findingOf(report, run)}
      </div>
      <div id="details" class="panels">
        <Specs db={db} run={run} />
        {steps.length > 0 && (
          <Panel title="Steps" wide>
            <RunTable report={report} runs={steps} />
          </Panel>
        )}
        <Games report={report} run={run} />
      </div>
    </>,
  );
}
