import { dot, line, ruleY } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { BotForfeits } from '../../match/record.ts';
import type { TuningPath } from '../../procedures/tune/plan.ts';
import { Chart, INK, Panel } from '../chart.tsx';
import { ForfeitList } from './forfeits.tsx';

export interface TuningReport extends TuningPath {
  readonly forfeitsByBot: readonly BotForfeits[];
}

/** A panel for each parameter, drawn over its whole range, so that a mere wander looks small. */
export function TuningPanels({
  tuning: { run, name, axes, path, forfeitsByBot },
}: {
  tuning: TuningReport;
}): JSX.Element {
  const panels = axes.map((axis, index) => {
    const points = path.map(({ games, values }) => ({ games, value: values[index] }));
    const [first, last] = [points[0], points[points.length - 1]];
    const at = { x: 'games', y: 'value' };
    const course = `From ${first.value} to ${Number(last.value.toPrecision(3))}`;
    return (
      <Panel key={axis.name} title={`Run ${run}: ${axis.name} of ${name}`} caption={`${course}.`}>
        <Chart
          label={`The path of ${axis.name} game by game. ${course}.`}
          x={{ label: 'Games', ticks: 5, domain: [0, Math.max(5, last.games)] }}
          y={{
            label: axis.name,
            grid: true,
            ticks: 5,
            type: axis.log ? 'log' : 'linear',
            domain: [axis.from, axis.to],
          }}
          marks={[
            ruleY([first.value], { stroke: INK.blue, strokeDasharray: '5 4' }),
            line(points, { ...at, stroke: INK.gold, strokeWidth: 2 }),
            dot([last], { ...at, fill: INK.gold, r: 4 }),
          ]}
        />
      </Panel>
    );
  });
  return (
    <>
      {panels}
      <ForfeitList bots={forfeitsByBot} />
    </>
  );
}
