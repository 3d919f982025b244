import type { ComponentChildren, JSX } from 'preact';
import { counted } from '../base/numerals.ts';
import { describePool } from '../games/index.ts';
import type { Standings } from '../procedures/league/standings.ts';
import type { Run } from '../store/runs.ts';
import { Panel } from './chart.tsx';
import type { Surroundings } from './document.tsx';
import { GameList } from './game-list.tsx';
import type { PoolReport, ReportData } from './report-data.ts';
import { StrengthAgainstBudget } from './sections/budgets.tsx';
import { CrossTable } from './sections/cross-table.tsx';
import { Margins, StrengthAgainstTime } from './sections/pool-charts.tsx';
import { Ratings, SeatAdvantages } from './sections/ratings.tsx';
import { SequentialTestPanel } from './sections/sequential-test.tsx';
import { TuningPanels } from './sections/tuning.tsx';
import { replayFile, REPORT_LINK } from './site.ts';
import { textPage } from './text-page.tsx';

function Section(props: { title: string; about: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panels">
      <header>
        <h2>{props.title}</h2>
        <p class="muted">{props.about}</p>
      </header>
      {props.children}
    </section>
  );
}

function Progress({ run: { id, played, config } }: { run: Run }): JSX.Element {
  const most = config.sprt || config.precision ? 'at most ' : '';
  const label = `Run ${id} is in progress: ${played.toLocaleString('en')} of ${most}${counted(config.games, 'game')}`;
  return (
    <label class="card">
      {label}
      <progress value={played} max={config.games} />
    </label>
  );
}

function PoolSection({ pool: { ratings, margins, notable } }: { pool: PoolReport }): JSX.Element {
  const about = `${counted(ratings.games, 'game')} in ${counted(ratings.rounds, 'round')}`;
  return (
    <Section title={describePool(ratings)} about={about}>
      <Ratings pool={ratings} />
      <CrossTable pool={ratings} />
      <SeatAdvantages pool={ratings} />
      <Margins margins={margins} />
      <StrengthAgainstTime pool={ratings} />
      <StrengthAgainstBudget pool={ratings} />
      {notable.length > 0 && (
        <Panel title="Notable games" wide>
          <GameList games={notable.map((game) => ({ ...game, href: replayFile(game.record.id) }))} />
        </Panel>
      )}
    </Section>
  );
}

function LeagueSection({ league: { folder, pools, broken } }: { league: Standings }): JSX.Element {
  return (
    <Section title={`League of ${folder}`} about={pools.map(describePool).join()}>
      {pools.map((pool, index) => (
        <Ratings key={index} pool={pool} />
      ))}
      {broken.length > 0 && (
        <Panel title="Broken files" caption="They do not play until they are mended." wide>
          {broken.map(({ file, problem }) => (
            <div key={file} class="card forfeit" role="note">
              <p>{file}</p>
              <pre>{problem}</pre>
            </div>
          ))}
        </Panel>
      )}
    </Section>
  );
}

export function reportPage(
  surroundings: Surroundings,
  { runs, running, leagues, pools, tests, tunings }: ReportData,
): string {
  const games = runs.reduce((sum, run) => sum + run.played, 0);
  return textPage(
    surroundings,
    REPORT_LINK.label,
    <>
      <p class="muted">
        {counted(games, 'game')} from {counted(runs.length, 'run')}.
      </p>
      {running.map((run) => (
        <Progress key={run.id} run={run} />
      ))}
      {leagues.map((league) => (
        <LeagueSection key={league.run} league={league} />
      ))}
      {pools.map((pool, index) => (
        <PoolSection key={index} pool={pool} />
      ))}
      {tunings.length > 0 && (
        <Section title="Tunings" about="Each parameter's path through its range. The dashed line is where it began.">
          {tunings.map((tuning) => (
            <TuningPanels key={tuning.run} tuning={tuning} />
          ))}
        </Section>
      )}
      {tests.length > 0 && (
        <Section title="Sequential tests" about="A test ends when its log-likelihood ratio (LLR) crosses a bound.">
          {tests.map((test) => (
            <SequentialTestPanel key={test.run} test={test} />
          ))}
        </Section>
      )}
    </>,
  );
}
