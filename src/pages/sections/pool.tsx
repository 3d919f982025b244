import type { ComponentChildren, JSX } from 'preact';
import { counted } from '../../base/numerals.ts';
import { describePool, poolKey } from '../../games/index.ts';
import type { GameRecord } from '../../match/record.ts';
import type { Standings } from '../../procedures/league/standings.ts';
import { sha256 } from '../../roster/hash.ts';
import type { PoolRatings } from '../../stats/pool.ts';
import type { Database } from '../../store/database.ts';
import type { StoredPool } from '../../store/pools.ts';
import { chosenPools, type RatingFilter } from '../../store/ratings.ts';
import { readRecord } from '../../store/records.ts';
import { withRatedNames } from '../../store/search.ts';
import { ProblemCard } from '../../web/ui/problem-card.tsx';
import { Panel } from '../chart.tsx';
import { GameList } from '../game-list.tsx';
import { highlightsOf } from '../highlights.ts';
import type { Report } from '../report.ts';
import { replayFile } from '../site.ts';
import { StrengthAgainstBudget } from './budgets.tsx';
import { CrossTable } from './cross-table.tsx';
import { Margins, StrengthAgainstTime } from './pool-charts.tsx';
import { Ratings, SeatAdvantages, SeatScores } from './ratings.tsx';

/** In a pool with more, only each bot's newest version is listed. */
const MOST_LISTED_BOTS = 200;

export function listedPools(db: Database, filter: RatingFilter): StoredPool[] {
  return chosenPools(db, { ...filter, latest: MOST_LISTED_BOTS });
}

/** Panels under one heading. Its `id` lets a live page find it again. */
function Section(props: { id: string; title: string; about: string; children: ComponentChildren }): JSX.Element {
  return (
    <section id={props.id} class="panels">
      <header>
        <h2>{props.title}</h2>
        {props.about && <p class="muted">{props.about}</p>}
      </header>
      {props.children}
    </section>
  );
}

export function PoolSection(props: { report: Report; pool: StoredPool; ratings: PoolRatings }): JSX.Element {
  const { report, pool, ratings } = props;
  const { margins, notable } = highlightsOf(report.db, pool, ratings);
  const games = [...notable.keys()].map((id) => readRecord(report.db, id));
  const records = withRatedNames(report.db, { runs: pool.runs.map(({ id }) => id) }, games);
  const hrefOf = (record: GameRecord): string => report.replayAt(replayFile(record.id), record);
  const about = `${counted(ratings.games, 'game')} in ${counted(ratings.rounds, 'round')}`;
  return (
    <Section id={`pool-${sha256(poolKey(ratings)).slice(0, 8)}`} title={describePool(ratings)} about={about}>
      <Ratings pool={ratings} />
      <CrossTable pool={ratings} />
      <SeatAdvantages pool={ratings} />
      <SeatScores pool={ratings} />
      <Margins margins={margins} />
      <StrengthAgainstTime pool={ratings} />
      <StrengthAgainstBudget pool={ratings} />
      {records.length > 0 && (
        <Panel title="Notable games" wide>
          <GameList records={records} hrefOf={hrefOf} titles={[...notable.values()]} />
        </Panel>
      )}
    </Section>
  );
}

export function LeagueSection({ league: { run, folder, pools, broken } }: { league: Standings }): JSX.Element {
  return (
    <Section
      id={`league-${run}`}
      title={`League of ${folder}`}
      about={[...pools.map(describePool), `as of run ${run}`].join(', ')}
    >
      {pools.map((pool, index) => (
        <Ratings key={index} pool={pool} />
      ))}
      {broken.length > 0 && (
        <Panel title="Broken files" caption="They did not play in this run." wide>
          {broken.map(({ file, problem }) => (
            <ProblemCard key={file} text={file} detail={problem} />
          ))}
        </Panel>
      )}
    </Section>
  );
}
