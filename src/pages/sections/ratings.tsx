import type { JSX } from 'preact';
import { interval, percent, signed } from '../../base/numerals.ts';
import type { PoolRatings } from '../../stats/pool.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { RATING_COLUMNS, ratingCells } from '../../text/ratings.ts';
import { SEAT_SCORES_CAPTION, seatScoreRows } from '../../text/ratings-details.ts';
import { ratingNotices } from '../../text/ratings-notices.ts';
import { Label, Panel } from '../chart.tsx';
import { eloColumns, NAME_COLUMN, Table } from '../table.tsx';
import { ForfeitList } from './forfeits.tsx';
import { intervalBars } from './interval-bar.tsx';

const SEAT_COLUMNS = [
  { title: 'Seat', isHeading: true },
  { title: 'Score' },
  { title: 'Elo', kind: 'elo' },
  { title: '95% interval', kind: 'bar' },
];

export function Ratings({ pool }: { pool: PoolRatings }): JSX.Element {
  const bar = intervalBars(pool.ratings, pool.anchors[0]?.elo);
  const rows = pool.ratings.map((rating, index) => {
    const [elo, range, ...figures] = ratingCells(rating);
    const name = [<Label text={rating.bot} />, pool.groups.length > 1 && <small> group&nbsp;{rating.group}</small>];
    return { key: rating.bot, cells: [index + 1, name, elo, bar(rating, range as string), ...figures] };
  });
  return (
    <Panel title="Ratings" caption="Elo with its 95% interval." wide>
      <Table label="Ratings" kind="ratings" columns={eloColumns(RATING_COLUMNS)} rows={rows} />
      <ul class="notices">
        {ratingNotices(pool).map((notice) => (
          <li key={notice}>{notice}</li>
        ))}
      </ul>
      <ForfeitList bots={forfeitsIn(pool)} />
    </Panel>
  );
}

export function SeatAdvantages({ pool: { seats } }: { pool: PoolRatings }): JSX.Element | null {
  if (seats.length === 0) return null;
  const bar = intervalBars(seats);
  const rows = seats.map((seat) => ({
    key: seat.seat,
    cells: [seat.seat, percent(seat.score), signed(seat.elo, 0), bar(seat, interval(seat))],
  }));
  return (
    <Panel title="Seat advantage" caption="Each seat against the others, between equal bots. Seat 0 moves first.">
      <Table label="Seat advantage" kind="seats" columns={SEAT_COLUMNS} rows={rows} />
    </Panel>
  );
}

export function SeatScores({ pool: { ratings, rules } }: { pool: PoolRatings }): JSX.Element | null {
  const rows = seatScoreRows(ratings).map(([bot, ...scores]) => ({
    key: bot,
    cells: [<Label text={bot} />, ...scores],
  }));
  if (rows.length === 0) return null;
  const seats = Array.from({ length: rules.players }, (_, seat) => ({ title: `Seat ${seat}` }));
  return (
    <Panel title="Score by seat" caption={`${SEAT_SCORES_CAPTION}.`} wide={rules.players > 4}>
      <Table label="Score by seat" kind="seat-scores" columns={[NAME_COLUMN, ...seats]} rows={rows} />
    </Panel>
  );
}
