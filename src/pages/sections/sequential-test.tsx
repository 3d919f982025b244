import { dot, line, ruleY, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { storedTest } from '../../procedures/sprt.ts';
import type { SprtSettings } from '../../stats/sprt.ts';
import type { Database } from '../../store/database.ts';
import { forfeitsOf } from '../../store/forfeits.ts';
import { statusOf } from '../../store/listing.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { explainVerdict, sprtFigures } from '../../text/sprt.ts';
import { Chart, INK, Panel } from '../chart.tsx';
import { ForfeitList } from './forfeits.tsx';

export function SequentialTestPanel({ db, run }: { db: Database; run: Run }): JSX.Element {
  const settings = run.config.sprt as SprtSettings;
  const [candidate, baseline] = entriesOf(db, run.id).map(({ label }) => label);
  const { status, path: points } = storedTest(db, run);
  const path = [{ games: 0, llr: 0 }, ...points];
  const bounds = [
    { llr: status.upper, name: 'pass', colour: INK.good },
    { llr: status.lower, name: 'fail', colour: INK.bad },
  ];
  const isOpen = status.verdict === 'inconclusive' && statusOf(db, run) === 'running';
  const verdict = isOpen ? 'No verdict yet.' : explainVerdict(status, settings);
  const at = { x: 'games', y: 'llr' };
  return (
    <Panel title={`${candidate} against ${baseline}`}>
      <p class={isOpen ? 'verdict' : `verdict ${status.verdict}`}>{verdict}</p>
      <Chart
        label={`The log-likelihood ratio game by game. ${verdict}`}
        x={{ label: 'Games', ticks: 5, domain: [0, Math.max(5, status.games)] }}
        y={{ label: 'LLR', insetTop: 16, insetBottom: 8 }}
        marks={[
          ruleY(bounds, { y: 'llr', stroke: 'colour', strokeDasharray: '5 4' }),
          text(bounds, { y: 'llr', text: 'name', fill: 'colour', frameAnchor: 'left', dx: 6, dy: -9 }),
          line(path, { ...at, stroke: INK.gold, strokeWidth: 2 }),
          dot(path.slice(-1), { ...at, fill: INK.gold, r: 4 }),
        ]}
      />
      <p class="lines muted">{sprtFigures(status, settings).join('\n')}</p>
      <ForfeitList bots={forfeitsOf(db, [run])} />
    </Panel>
  );
}
