import type { JSX } from 'preact';
import { interval, percent, signed } from '../../base/numerals.ts';
import type { PoolRatings } from '../../stats/pool.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { RATING_COLUMNS, ratingCells } from '../../text/ratings.ts';
import { SEAT_SCORES_CAPTION, seatScoreRows } from '../../text/ratings-details.ts';
import { ratingNotices } from '../../text/ratings-notices.ts';
import { Extras, Label, Panel, Table } from '../chart.tsx';
import { ForfeitList } from './forfeits.tsx';
import { intervalBars } from './interval-bar.tsx';

const KINDS = ['', 'name', '', 'bar'];
const COLUMNS = RATING_COLUMNS.map(({ title }, at) => ({ title, kind: KINDS[at] ?? 'extra' }));
const SEAT_COLUMNS = [{ title: 'Seat' }, { title: 'Score' }, { title: 'Elo' }, { title: '95% interval', kind: 'bar' }];

export function Ratings({ pool }: { pool: PoolRatings }): JSX.Element {
  const bar = intervalBars(pool.ratings, pool.anchors[0]?.elo);
  return (
    <Panel title="Ratings" caption="Elo with its 95% interval." wide>
      <Table label="Ratings" kind="ratings" columns={COLUMNS}>
        {pool.ratings.map((rating, index) => {
          const { bot, group } = rating;
          const [elo, range, ...figures] = ratingCells(rating);
          return (
            <tr key={bot} data-key={bot}>
              <td class="muted">{index + 1}</td>
              <th class="name" scope="row">
                <Label text={bot} />
                {pool.groups.length > 1 && <small> group&nbsp;{group}</small>}
              </th>
              <td class="elo">{elo}</td>
              {bar(rating, range as string)}
              <Extras cells={figures} columns={COLUMNS} />
            </tr>
          );
        })}
      </Table>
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
  return (
    <Panel title="Seat advantage" caption="Each seat against the others, between equal bots. Seat 0 moves first.">
      <Table label="Seat advantage" kind="seats" columns={SEAT_COLUMNS}>
        {seats.map((seat) => (
          <tr key={seat.seat}>
            <th scope="row">{seat.seat}</th>
            <td>{percent(seat.score)}</td>
            <td class="elo">{signed(seat.elo, 0)}</td>
            {bar(seat, interval(seat))}
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

export function SeatScores({ pool: { ratings, rules } }: { pool: PoolRatings }): JSX.Element | null {
  const rows = seatScoreRows(ratings);
  if (rows.length === 0) return null;
  const seats = Array.from({ length: rules.players }, (_, seat) => ({ title: `Seat ${seat}` }));
  return (
    <Panel title="Score by seat" caption={`${SEAT_SCORES_CAPTION}.`} wide={rules.players > 4}>
      <Table label="Score by seat" kind="seat-scores" columns={[{ title: 'Bot', kind: 'name' }, ...seats]}>
        {rows.map(([bot, ...scores]) => (
          <tr key={bot} data-key={bot}>
            <th class="name" scope="row">
              <Label text={bot} />
            </th>
            {scores.map((score, seat) => (
              <td key={seat}>{score}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
