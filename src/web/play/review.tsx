import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../base/numerals.ts';
import { stateAfter } from '../../games/index.ts';
import type { MoveJudgement } from '../../match/judgement.ts';
import { Board } from '../board/board.tsx';
import { BoardFrame } from '../board/frame.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useCoach } from './coach.ts';
import type { LiveGame } from './live-game.ts';

const MOST_SHOWN = 3;

interface ReviewProps {
  readonly match: LiveGame;
  readonly firstNumber: number;
  readonly close: () => void;
}

/** The costliest first. To miss the same move again, or to make the same one again, teaches nothing new. */
function lessonsIn(judgements: readonly MoveJudgement[]): MoveJudgement[] {
  const lessons: MoveJudgement[] = [];
  const mistakes = judgements.filter(({ loss }) => loss > 0);
  for (const mistake of mistakes.sort((one, other) => other.loss - one.loss || one.ply - other.ply)) {
    if (!lessons.some(({ move, best }) => move === mistake.move || best === mistake.best)) lessons.push(mistake);
  }
  return lessons.slice(0, MOST_SHOWN);
}

function describeSoundPlay(judgements: readonly MoveJudgement[]): string {
  const unproved = judgements.filter(({ proved }) => !proved).length;
  if (judgements.length === 0) return 'No person chose a move in this match.';
  if (unproved === 0) return 'Every move is proved to be a best one.';
  return `No clear mistake was found. ${counted(unproved, 'move')} could only be estimated, so smaller mistakes may have gone unseen.`;
}

function Lesson({ match, firstNumber, mistake }: Omit<ReviewProps, 'close'> & { mistake: MoveJudgement }): JSX.Element {
  const { ply, seat, move, best, loss, proved } = mistake;
  const [showsPlayed, showPlayed] = useState(false);
  const { record } = match.standing.value;
  const state = stateAfter(record, record.moves.slice(0, showsPlayed ? ply + 1 : ply));
  const suggestion = showsPlayed ? undefined : state.parseMove(best);
  const shown = showsPlayed
    ? `The board after ${move}.`
    : `The board before the move. The gold mark is the better one, ${best}.`;
  return (
    <figure class="review">
      <figcaption>
        Move {ply + firstNumber}: {match.jewels[seat].name} played <b>{move}</b>, which gave up {proved ? '' : 'about '}
        {counted(Math.round(loss), 'point')}. Better was <b class="better">{best}</b>.
      </figcaption>
      <BoardFrame state={state} suggestion={suggestion}>
        <Board state={state} jewels={match.jewels} suggestion={suggestion} label={shown} />
      </BoardFrame>
      <p class="muted">{shown}</p>
      <button type="button" onClick={() => showPlayed(!showsPlayed)}>
        Show the {showsPlayed ? 'better move' : 'move played'}
      </button>
    </figure>
  );
}

/** The people's worst moves of a finished match, each with a better one. */
export function ReviewDialog({ match, firstNumber, close }: ReviewProps): JSX.Element {
  const standing = match.standing.value;
  const { steps } = standing;
  const plies = [...steps.keys()].filter((ply) => steps[ply].origin === 'player' && !match.players[steps[ply].seat]);
  const answers = useCoach(useMemo(() => ({ standing, reviewed: plies.toReversed() }), [standing]));
  const failure = answers.find((answer) => 'detail' in answer);
  const judgements = answers.flatMap(({ judgement }) => judgement ?? []);
  const isDone = judgements.length === plies.length;
  const lessons = isDone ? lessonsIn(judgements) : [];
  return (
    <Dialog title="The costliest moves" close={close}>
      {failure && <p role="alert">No review: {failure.detail}</p>}
      {!failure && !isDone && <progress aria-label="Moves reviewed" value={answers.length} max={plies.length} />}
      {isDone && lessons.length === 0 && <p>{describeSoundPlay(judgements)}</p>}
      {lessons.map((mistake) => (
        <Lesson key={mistake.ply} match={match} firstNumber={firstNumber} mistake={mistake} />
      ))}
    </Dialog>
  );
}
