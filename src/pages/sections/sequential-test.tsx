import { dot, line, ruleY, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { BotForfeits } from '../../match/record.ts';
import type { SprtPoint } from '../../stats/sequential-test.ts';
import type { SprtSettings, SprtStatus } from '../../stats/sprt.ts';
import { renderSprt } from '../../text/sprt.ts';
import { Chart, INK, Panel } from '../chart.tsx';
import { ForfeitList } from './forfeits.tsx';

export interface TestReport {
  readonly run: number;
  readonly candidate: string;
  readonly baseline: string;
  readonly settings: SprtSettings;
  readonly status: SprtStatus;
  readonly path: readonly SprtPoint[];
  readonly forfeitsByBot: readonly BotForfeits[];
}

export function SequentialTestPanel({ test }: { test: TestReport }): JSX.Element {
  const { run, candidate, baseline, settings, status } = test;
  const path = [{ games: 0, llr: 0 }, ...test.path];
  const bounds = [
    { llr: status.upper, name: 'pass', colour: INK.good },
    { llr: status.lower, name: 'fail', colour: INK.bad },
  ];
  const at = { x: 'games', y: 'llr' };
  return (
    <Panel title={`Run ${run}: ${candidate} against ${baseline}`}>
      <Chart
        label={`The log-likelihood ratio game by game. Verdict: ${status.verdict}.`}
        x={{ label: 'Games', ticks: 5, domain: [0, Math.max(5, status.games)] }}
        y={{ label: 'LLR', grid: true, ticks: 5, insetTop: 16, insetBottom: 8 }}
        marks={[
          ruleY(bounds, { y: 'llr', stroke: 'colour', strokeDasharray: '5 4' }),
          text(bounds, { y: 'llr', text: 'name', fill: 'colour', frameAnchor: 'left', dx: 6, dy: -9 }),
          line(path, { ...at, stroke: INK.gold, strokeWidth: 2 }),
          dot(path.slice(-1), { ...at, fill: INK.gold, r: 4 }),
        ]}
      />
      <p class="lines muted">{renderSprt(status, settings)}</p>
      <ForfeitList bots={test.forfeitsByBot} />
    </Panel>
  );
}
