import type { JSX } from 'preact';
import type { Move } from '../../../games/contract.ts';
import { centreOf, outline, viewBox } from '../../board/plane.ts';
import { useSpots } from '../../board/spots.ts';
import type { BoardInput, ViewProps } from '../../board/view.ts';
import { once } from '../../ui/once.ts';
import { Outline, PlainDrawing } from './drawing.tsx';
import { plainPicture, type Figure } from './picture.ts';

/** A finger cannot hit a line or a dot that is thinner. */
const LEAST_TARGET = 44;

/** The legal moves that have a shape are clicked on the board, and the others in a list below it. */
export function PlayablePlain({ input, ...view }: ViewProps & { input: BoardInput }): JSX.Element {
  const { state } = view;
  const { box, figures } = plainPicture(state);
  const targets = figures.filter((figure): figure is Figure & { move: Move } => state.isLegal(figure.move ?? -1));
  const placed = new Set(targets.map(({ move }) => move));
  const listed = state.legalMoves().filter((move) => !placed.has(move));
  const isWaiting = input.legal.length === 0;
  const centres = targets.map(({ points }) => centreOf(points));
  const spot = useSpots(centres, (target) => input.play(targets[target].move));
  return (
    <div class={listed.length > 0 ? 'plain listing' : 'plain'}>
      <svg class="board" viewBox={viewBox(box)} role="application" aria-label="The board">
        <PlainDrawing {...view} />
        <g>
          {targets.map((figure, target) => (
            <g
              key={`${figure.move} ${outline(figure.points)}`}
              {...spot(target)}
              aria-label={state.formatMove(figure.move)}
              aria-disabled={isWaiting}
            >
              <g style="color:transparent">
                <Outline figure={{ ...figure, size: Math.max(figure.size, LEAST_TARGET) }} />
                <Outline figure={{ kind: 'dot', points: [centres[target]], size: LEAST_TARGET }} />
              </g>
              <Outline figure={figure} />
            </g>
          ))}
        </g>
      </svg>
      {listed.length > 0 && (
        <div class="choices" role="group" aria-label="Legal moves">
          {listed.map((move) => (
            <button
              key={move}
              class={move === view.suggestion ? 'primary suggestion' : undefined}
              aria-disabled={isWaiting}
              {...once(() => input.play(move))}
            >
              {state.formatMove(move)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
