import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../base/numerals.ts';
import { scoresOf } from '../../games/features.ts';
import { describePool, startOf, stateAfter } from '../../games/index.ts';
import { stepsOf } from '../../match/timeline.ts';
import { Board } from '../board/board.tsx';
import { BoardFrame } from '../board/frame.tsx';
import { jewelsIn } from '../board/jewels.tsx';
import { viewOf } from '../games/index.ts';
import type { ReplayData } from '../page-data.ts';
import { useArrival } from '../ui/arrival.ts';
import { Forfeits } from '../ui/forfeits.tsx';
import { preferences } from '../ui/preferences.ts';
import { Scores } from '../ui/scores.tsx';
import { AidSwitches } from '../ui/switches.tsx';
import { describeResult, titleOf } from '../words.ts';
import { Commentary, Lineup, Verdict } from './commentary.tsx';
import { MoveList } from './move-list.tsx';
import { linkedPly, PlyLink } from './ply-link.tsx';
import { ScoreGraph } from './score-graph.tsx';
import { Transport, usePlayback } from './transport.tsx';

interface ReplayProps extends ReplayData {
  /** The number of the first move. */
  readonly firstNumber: number;
  readonly playOn: (ply: number) => void;
  /** Only for a match that was just played here. The page's address does not lead to it, and its seats go by colour. */
  readonly backToMatch?: () => void;
}

export function Replay({ record, analysis, firstNumber, playOn, backToMatch }: ReplayProps): JSX.Element {
  const { seats } = record;
  const jewels = jewelsIn(record);
  const names = seats.map((label, seat) => {
    if (backToMatch) return jewels[seat].name;
    return seats.indexOf(label) === seats.lastIndexOf(label) ? label : `${label} (${jewels[seat].name})`;
  });
  const steps = useMemo(() => stepsOf(record, analysis), [record, analysis]);
  const playback = usePlayback(steps.length, backToMatch ? 0 : linkedPly());
  const heading = useArrival();
  const ply = playback.ply.value;
  const step = ply === 0 ? undefined : steps[ply - 1];
  const next = steps.at(ply);
  const state = stateAfter(record, record.moves.slice(0, ply));
  const atEnd = ply === steps.length;
  const result = describeResult(record, names);
  const losingPly = steps.findIndex((each) => each.lostGame);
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
        <BoardFrame state={state} suggestion={step?.better}>
          <Board
            state={state}
            jewels={jewels}
            aids={preferences.value}
            suggestion={next?.better}
            label={`The board after ${counted(ply, 'move')}`}
          />
        </BoardFrame>
        <Scores record={record} state={state} isOver={atEnd} />
        <Transport playback={playback} />
      </div>
      <aside>
        <div class={`card commentary${analysis ? ' judged' : record.notes ? ' noted' : ''}`} role="status">
          <Commentary step={step} names={names} />
          <Verdict next={next} names={names} />
          {atEnd && <p class="result">{result}</p>}
        </div>
        <Forfeits record={record} />
        <section class="card" aria-label="Course of the game">
          <ScoreGraph {...timeline} start={scoresOf(startOf(record))} />
          <MoveList {...timeline} firstNumber={firstNumber} isJudged={analysis !== undefined} />
        </section>
        <div class="actions">
          <button disabled={state.isOver()} onClick={() => playOn(ply)}>
            Play on from here
          </button>
          {!backToMatch && <PlyLink playback={playback} />}
          {losingPly >= 0 && <button onClick={() => playback.seek(losingPly)}>Show the losing move</button>}
          {backToMatch && <button onClick={backToMatch}>Back to the match</button>}
        </div>
        {viewOf(record.game).hasAids && <AidSwitches />}
        <Lineup record={record} jewels={jewels} />
      </aside>
    </div>
  );
}
