import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../base/numerals.ts';
import { describePool, startOf, stateAfter } from '../../games/index.ts';
import type { GameAnalysis } from '../../match/judgement.ts';
import { Board } from '../board/board.tsx';
import { BoardFrame } from '../board/frame.tsx';
import type { Jewel } from '../board/jewels.tsx';
import { viewOf } from '../games/index.ts';
import type { ShownGame } from '../page-data.ts';
import { useArrival } from '../ui/arrival.ts';
import { Forfeits } from '../ui/forfeits.tsx';
import { preferences } from '../ui/preferences.ts';
import { Scores } from '../ui/scores.tsx';
import { AidSwitches } from '../ui/switches.tsx';
import { describeResult, titleOf } from '../words.ts';
import { Commentary, Lineup } from './commentary.tsx';
import { MoveList } from './move-list.tsx';
import { linkedPly, PlyLink } from './ply-link.tsx';
import { ScoreGraph } from './score-graph.tsx';
import { stepsOf } from './timeline.ts';
import { Transport, usePlayback } from './transport.tsx';

interface ReplayProps {
  readonly record: ShownGame;
  readonly analysis?: GameAnalysis;
  readonly jewels: readonly Jewel[];
  /** What the commentary calls each seat. */
  readonly names: readonly string[];
  /** The number of the first move. */
  readonly firstNumber: number;
  /** Whether the page's address leads to this game, and so can name a ply. */
  readonly linkable?: boolean;
  readonly playOn: (ply: number) => void;
  /** Further buttons. */
  readonly children?: ComponentChildren;
}

export function Replay({
  record,
  analysis,
  jewels,
  names,
  firstNumber,
  linkable,
  playOn,
  children,
}: ReplayProps): JSX.Element {
  const steps = useMemo(() => stepsOf(record, analysis), [record, analysis]);
  const playback = usePlayback(steps.length, linkable ? linkedPly() : 0);
  const heading = useArrival();
  const ply = playback.ply.value;
  const step = ply === 0 ? undefined : steps[ply - 1];
  const state = stateAfter(record, record.moves.slice(0, ply));
  const view = viewOf(record.game);
  const atEnd = ply === steps.length;
  const result = describeResult(record, names);
  const losingPly = steps.findIndex((each) => each.lostGame) + 1;
  const source = record.id === undefined ? '' : ` · game ${record.id}`;
  const timeline = { steps, jewels, ply, seek: playback.seek };
  return (
    <div class="table-top replay">
      <header>
        <h1 ref={heading} tabindex={-1}>
          {titleOf(record)}
        </h1>
        <p class="muted">
          {describePool(record)}
          {source} · {result}
        </p>
      </header>
      <div class="stage">
        <BoardFrame view={view} picture={view.pictureOf(state)}>
          <Board
            state={state}
            jewels={jewels}
            aids={preferences.value}
            suggestion={step?.better}
            label={`The board after ${counted(ply, 'move')}`}
          />
        </BoardFrame>
        <Scores
          jewels={jewels}
          labels={record.seats}
          scores={jewels.map((_, seat) => state.score(seat))}
          marked={(seat) => (atEnd ? record.ranks[seat] === 1 : seat === state.turn)}
        />
        <Transport playback={playback} />
      </div>
      <aside>
        <div class={`card commentary${analysis ? ' judged' : record.notes ? ' noted' : ''}`} role="status">
          <Commentary step={step} names={names} />
          {atEnd && <p class="result">{result}</p>}
        </div>
        <Forfeits record={record} />
        <section class="card" aria-label="Course of the game">
          <ScoreGraph {...timeline} start={jewels.map((_, seat) => startOf(record).score(seat))} />
          <MoveList {...timeline} firstNumber={firstNumber} />
        </section>
        <div class="actions">
          <button disabled={state.isOver()} onClick={() => playOn(ply)}>
            Play on from here
          </button>
          {linkable && <PlyLink playback={playback} />}
          {losingPly > 0 && <button onClick={() => playback.seek(losingPly)}>Show the losing move</button>}
          {children}
        </div>
        {view.hasAids && <AidSwitches />}
        <Lineup record={record} jewels={jewels} />
      </aside>
    </div>
  );
}
