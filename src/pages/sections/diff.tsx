import { rect, ruleY } from '@observablehq/plot';
import type { JSX } from 'preact';
import { stateAfter } from '../../games/index.ts';
import type { DiffResult } from '../../procedures/diff/diff.ts';
import type { Phase } from '../../procedures/diff/study.ts';
import type { JudgedPosition } from '../../procedures/diff/verdicts.ts';
import { describeVerdict, phasesTable } from '../../text/diff.ts';
import { Badge, jewelsOf } from '../../web/board/jewels.tsx';
import { viewBox } from '../../web/board/plane.ts';
import { ALL_AIDS } from '../../web/board/view.ts';
import { viewOf } from '../../web/games/index.ts';
import { Chart, INK, Label, Panel } from '../chart.tsx';
import { Markdown } from '../runs/markdown.tsx';

const POSITIONS_SHOWN = 12;

function Phases({ result }: { result: DiffResult }): JSX.Element {
  const { bots, phases } = result;
  const ink = ({ low, high }: Phase): string => (low > 0 ? INK.good : high < 0 ? INK.bad : INK.blue);
  const title = `What ${bots[0]} gains over ${bots[1]}`;
  return (
    <>
      <Panel title="Gain by phase" caption={`${title}, in points a game. Each band is a 95% interval.`}>
        <Chart
          label={`${title} in each phase. The table of phases has the figures.`}
          x={{ label: 'Ply', ticks: [...new Set(phases.flatMap(({ from, to }) => [from, to]))], tickFormat: 'd' }}
          y={{ label: 'Points', nice: true }}
          marks={[
            ruleY([0], { strokeDasharray: '5 4' }),
            rect(phases, {
              x1: 'from',
              x2: 'to',
              y1: 'low',
              y2: 'high',
              fill: ink,
              fillOpacity: 0.3,
              insetLeft: 2,
              insetRight: 2,
            }),
            ruleY(phases, {
              x1: 'from',
              x2: 'to',
              y: 'gain',
              stroke: ink,
              strokeWidth: 3,
              insetLeft: 2,
              insetRight: 2,
            }),
          ]}
        />
      </Panel>
      <Panel title="Phases" caption="Changed is the share of positions in which the two choose different moves.">
        <Markdown text={phasesTable(result, 'markdown')} />
      </Panel>
    </>
  );
}

function Position({ result, position }: { result: DiffResult; position: JudgedPosition }): JSX.Element {
  const state = stateAfter(result, position.moves);
  const view = viewOf(result.game);
  const jewels = jewelsOf(result.rules.players);
  const caption = (
    <>
      <Badge jewel={jewels[state.turn]} /> Seat {state.turn} moves at ply {state.ply} of game {position.game}.
    </>
  );
  return (
    <Panel title={`Verdict: ${describeVerdict(position)}`} caption={caption}>
      <div class="both-moves">
        {[position.a, position.b].map((move, bot) => (
          <figure key={move}>
            <svg viewBox={viewBox(view.boxOf(state))} role="img" aria-label={`The board with ${move} marked`}>
              <view.Drawing
                state={state}
                jewels={jewels}
                aids={{ ...ALL_AIDS, lastMove: false }}
                marked={0}
                suggestion={state.parseMove(move)}
              />
            </svg>
            <figcaption>
              <Label text={result.bots[bot]} /> plays <b>{move}</b>
            </figcaption>
          </figure>
        ))}
      </div>
      <details>
        <summary>The moves before</summary>
        <code>{position.moves.join(' ')}</code>
      </details>
    </Panel>
  );
}

/** The panels below a diff's conclusions. */
export function DiffPanels({ result }: { result: DiffResult }): JSX.Element {
  return (
    <>
      {result.phases.length > 0 && <Phases result={result} />}
      {result.positions.slice(0, POSITIONS_SHOWN).map((position) => (
        <Position key={position.moves.join()} result={result} position={position} />
      ))}
    </>
  );
}
