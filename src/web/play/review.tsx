import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../base/numerals.ts';
import { stateAfter } from '../../games/index.ts';
import { Board } from '../board/board.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useCoach } from './coach.ts';
import type { LiveGame } from './live-game.ts';

const MOST_SHOWN = 3;
/** In points. An estimate below it means little. */
const LEAST_LOSS = 1;

interface ReviewProps {
  readonly match: LiveGame;
  readonly firstNumber: number;
  readonly close: () => void;
}

/** The people's worst moves of a finished match, each with a better one. */
export function ReviewDialog({ match, firstNumber, close }: ReviewProps): JSX.Element {
  const { jewels, players } = match;
  const standing = match.standing.value;
  const { record, state, steps } = standing;
  const plies = [...steps.keys()].filter((ply) => steps[ply].origin === 'player' && !players[steps[ply].seat]);
  const question = useMemo(() => ({ standing, plies, params: { game: state.history.join() } }), [standing]);
  const answers = useCoach(question);
  const failure = answers.find((answer) => 'detail' in answer);
  const isDone = answers.length === plies.length && !failure;
  const worst = answers
    .flatMap((answer, at) => ('move' in answer ? [{ ...answer, ply: plies[at], loss: answer.note?.eval ?? 0 }] : []))
    .filter(({ loss }) => loss >= LEAST_LOSS)
    .sort((one, other) => other.loss - one.loss)
    .slice(0, isDone ? MOST_SHOWN : 0);
  return (
    <Dialog title="The costliest moves" close={close}>
      {failure && <p role="alert">No review: {failure.detail}</p>}
      {!failure && !isDone && <progress aria-label="Moves reviewed" value={answers.length} max={plies.length} />}
      {isDone && worst.length === 0 && <p>No move was found to cost a point. Well played.</p>}
      {worst.map(({ ply, move, loss, note }) => (
        <figure key={ply} class="example">
          <figcaption>
            Move {ply + firstNumber}: {jewels[steps[ply].seat].name} played <b>{steps[ply].move}</b>, which gave up{' '}
            {note?.note === 'proved' ? '' : 'about '}
            {counted(Math.round(loss), 'point')}. Better was <b class="better">{state.formatMove(move)}</b>.
          </figcaption>
          <Board
            state={stateAfter(record, record.moves.slice(0, ply + 1))}
            jewels={jewels}
            suggestion={move}
            label="The board after that move, with the better one dashed"
          />
        </figure>
      ))}
    </Dialog>
  );
}
