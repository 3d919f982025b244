import { dot, line, ruleY } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { TuningResult } from '../../procedures/tune/tune.ts';
import { Chart, INK, Panel } from '../chart.tsx';

/** A panel for each parameter, drawn over its whole range, so that a mere wander looks small. */
export function TuningPanels({ tuning: { tuned, path } }: { tuning: TuningResult }): JSX.Element[] {
  const games = path[path.length - 1].games;
  return tuned.map(({ name, from, to, log, start, tuned: result }, index) => {
    const points = path.map((point) => [point.games, point.values[index]]);
    const course = `From ${start} (dashed) to ${result} (the dot), which is the mean of the path's later part.`;
    return (
      <Panel key={name} title={name} caption={course}>
        <Chart
          label={`The path of ${name} game by game. ${course}`}
          x={{ label: 'Games', ticks: 5, domain: [0, Math.max(5, games)] }}
          y={{ label: name, type: log ? 'log' : 'linear', domain: [from, to] }}
          marks={[
            ruleY([start], { stroke: INK.blue, strokeDasharray: '5 4' }),
            line(points, { stroke: INK.gold, strokeWidth: 2 }),
            dot([[games, result]], { fill: INK.good, r: 5 }),
          ]}
        />
      </Panel>
    );
  });
}
