import type { JSX } from 'preact';
import { counted, decimal } from '../../base/numerals.ts';
import type { PoolRatings } from '../../stats/pool.ts';
import { crossTable, describeMargin, type Meeting } from '../../text/ratings-details.ts';
import { Name } from '../../web/ui/name.tsx';
import { Panel } from '../chart.tsx';
import { NAME_COLUMN, Table } from '../table.tsx';

const MOST_BOTS = 50;
const MOST_IN_HALF_A_ROW = 5;

function heatCell(meeting: Meeting | undefined, title: string): JSX.Element {
  if (!meeting) return <td />;
  const lead = meeting.points / meeting.games - 0.5;
  // Blue against orange, which colour-blind readers can tell apart.
  const background = `rgb(${lead >= 0 ? '47 111 228' : '190 84 22'} / ${decimal(0.08 + 1.8 * Math.abs(lead), 2)})`;
  return (
    <td style={{ background }} title={`${title}: ${counted(meeting.games, 'game')}`}>
      <b>{meeting.score}%</b>
      <small>{describeMargin(meeting.margin)}</small>
    </td>
  );
}

export function CrossTable({ pool }: { pool: PoolRatings }): JSX.Element | null {
  if (pool.pairs.length === 0) return null;
  const bots = pool.ratings.slice(0, MOST_BOTS).map(({ bot }) => bot);
  const grid = crossTable(bots, pool.pairs);
  const rows = bots.map((row, rank) => {
    const name = (
      <th class="name" scope="row" title={row}>
        <div>
          <small>{rank + 1}</small>
          <Name name={row} among={bots} />
        </div>
      </th>
    );
    return {
      key: row,
      cells: [name, ...bots.map((column, at) => heatCell(grid[rank][at], `${row} against ${column}`))],
    };
  });
  const columns = [NAME_COLUMN, ...bots.map((bot, rank) => ({ title: rank + 1, hint: bot }))];
  const scope = pool.ratings.length > MOST_BOTS ? ` Only the first ${MOST_BOTS} bots.` : '';
  return (
    <Panel
      title="Cross table"
      caption={`The row's score against the column, over its mean margin in points.${scope}`}
      wide={bots.length > MOST_IN_HALF_A_ROW}
    >
      <Table label="Cross table" kind="heat" columns={columns} rows={rows} />
    </Panel>
  );
}
