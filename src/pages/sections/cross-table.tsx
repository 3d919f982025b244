import type { JSX } from 'preact';
import { counted, decimal, signed } from '../../base/numerals.ts';
import type { PoolRatings } from '../../stats/pool.ts';
import { Label, Panel, Table } from '../chart.tsx';

const MOST_BOTS = 24;
const MOST_IN_HALF_A_ROW = 6;

function HeatCell({ pool, row, column }: { pool: PoolRatings; row: string; column: string }): JSX.Element {
  const pair = pool.pairs.find(
    ({ bot, opponent }) => [bot, opponent].includes(row) && [bot, opponent].includes(column),
  );
  if (!pair || row === column) return <td />;
  const side = pair.bot === row ? 1 : -1;
  const lead = side * (pair.points / pair.games - 0.5);
  // Blue against orange, which colour-blind readers can tell apart.
  const background = `rgb(${lead >= 0 ? '47 111 228' : '190 84 22'} / ${decimal(0.08 + 1.8 * Math.abs(lead), 2)})`;
  return (
    <td style={{ background }} title={`${row} against ${column}: ${counted(pair.games, 'game')}`}>
      <b>{decimal(50 + 100 * lead, 0)}%</b>
      <small>{signed(side * pair.margin, 1)}</small>
    </td>
  );
}

export function CrossTable({ pool }: { pool: PoolRatings }): JSX.Element | null {
  if (pool.pairs.length === 0) return null;
  const bots = pool.ratings.slice(0, MOST_BOTS).map(({ bot }) => bot);
  const shown = { ...pool, pairs: pool.pairs.filter(({ opponent }) => bots.includes(opponent)) };
  const scope = pool.ratings.length > MOST_BOTS ? ` Only the first ${MOST_BOTS} bots.` : '';
  return (
    <Panel
      title="Cross table"
      caption={`The row's score against the column, over its mean margin in points.${scope}`}
      wide={bots.length > MOST_IN_HALF_A_ROW}
    >
      <Table label="Cross table" kind="heat">
        <thead>
          <tr>
            <th class="name">Bot</th>
            {bots.map((bot, rank) => (
              <th key={bot} title={bot}>
                {rank + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {bots.map((row, rank) => (
            <tr key={row}>
              <th class="name" scope="row">
                <small>{rank + 1}</small>&nbsp;
                <Label text={row} />
              </th>
              {bots.map((column) => (
                <HeatCell key={column} pool={shown} row={row} column={column} />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}
