import { dot, line, ruleX } from '@observablehq/plot';
import type { JSX } from 'preact';
import { groupBy } from '../../base/maps.ts';
import type { PoolRatings, Rating } from '../../stats/pool.ts';
import { milliseconds } from '../../web/words.ts';
import { Chart, INK, Label, Panel } from '../chart.tsx';

const BUDGETS = [
  { limit: 'nodes', name: 'nodes', axis: 'Nodes a move', format: (nodes: number) => nodes.toLocaleString('en') },
  { limit: 'timeMs', name: 'move time', axis: 'Time allowed for a move', format: milliseconds },
  { limit: 'clockMs', name: 'clock', axis: 'Time on the clock at the start', format: milliseconds },
] as const;
const COLOURS = [INK.gold, INK.blue, INK.good, INK.bad, '#d2a8ff', '#e6edf3'];
const MOST_TICKS = 6;

type Budget = (typeof BUDGETS)[number];

/** The ratings of one bot under several amounts of a budget, and otherwise equal limits, from the least up. */
function curvesOf(ratings: readonly Rating[], { limit }: Budget): Rating[][] {
  const others = BUDGETS.filter((other) => other.limit !== limit);
  const keyOf = ({ group, hash, params, limits }: Rating): string =>
    JSON.stringify([group, hash, params, others.map((other) => limits[other.limit])]);
  const limited = ratings.filter(({ limits }) => limits[limit] !== null);
  return [...groupBy(limited, keyOf).values()]
    .filter((curve) => new Set(curve.map(({ limits }) => limits[limit])).size > 1)
    .map((curve) => curve.toSorted((one, other) => Number(one.limits[limit]) - Number(other.limits[limit])));
}

function BudgetPanel({ budget, pool }: { budget: Budget; pool: PoolRatings }): JSX.Element | null {
  const curves = curvesOf(pool.ratings, budget);
  if (curves.length === 0) return null;
  const colourOf = (curve: number): string => COLOURS[curve % COLOURS.length];
  const points = curves.flatMap((ratings, curve) =>
    ratings.map((rating) => ({
      ...rating,
      curve,
      colour: colourOf(curve),
      amount: Number(rating.limits[budget.limit]),
    })),
  );
  const amounts = [...new Set(points.map(({ amount }) => amount))].toSorted((one, other) => one - other);
  const ticks = amounts.filter((_, at) => at % Math.ceil(amounts.length / MOST_TICKS) === 0);
  const measured = points.filter(({ bound }) => bound === null);
  const caveats = [
    measured.length < points.length && 'A ring is only a bound.',
    new Set(points.map(({ group }) => group)).size > 1 && 'Lines of different groups cannot be compared.',
  ];
  const at = { x: 'amount', y: 'elo', stroke: 'colour' };
  return (
    <Panel
      title={`Strength against budget: ${budget.name}`}
      caption={['Each line is one bot, with 95% intervals.', ...caveats.filter(Boolean)].join(' ')}
    >
      <Chart
        label={`Elo against ${budget.name}`}
        x={{ type: 'log', ticks, tickFormat: budget.format, label: budget.axis, inset: 20 }}
        y={{ label: 'Elo', inset: 12 }}
        color={{ type: 'identity' }}
        marks={[
          line(points, { ...at, z: 'curve', strokeWidth: 1.5 }),
          ruleX(measured, { x: 'amount', y1: 'low', y2: 'high', stroke: 'colour', strokeWidth: 2 }),
          dot(points, {
            ...at,
            r: 4,
            fill: ({ bound, colour }: (typeof points)[number]) => (bound ? INK.panel : colour),
          }),
        ]}
      />
      <ul class="key">
        {curves.map((ratings, curve) => (
          <li key={curve}>
            <b style={{ color: colourOf(curve) }}>●</b>{' '}
            <Label text={`${ratings[0].bot} to ${ratings[ratings.length - 1].bot}`} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** A panel for each kind of limit under which some bot has played with more than one amount. */
export function StrengthAgainstBudget({ pool }: { pool: PoolRatings }): JSX.Element[] {
  return BUDGETS.map((budget) => <BudgetPanel key={budget.limit} budget={budget} pool={pool} />);
}
