import type { JSX } from 'preact';
import { DUEL_BOX, DuelView } from './duel-view.tsx';
import type { Picture, ViewProps } from './picture.ts';
import type { Box } from './plane.ts';
import { trigonyBox, TrigonyView } from './trigony-view.tsx';

export function boxOf(picture: Picture): Box {
  return picture.game === 'duel' ? DUEL_BOX : trigonyBox(picture);
}

export function viewBox({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}

export function BoardView({ picture, ...rest }: ViewProps): JSX.Element {
  return picture.game === 'duel' ? (
    <DuelView picture={picture} {...rest} />
  ) : (
    <TrigonyView picture={picture} {...rest} />
  );
}

/** A board to look at. */
export function Board({ label, ...view }: ViewProps & { label: string }): JSX.Element {
  return (
    <svg class="board" viewBox={viewBox(boxOf(view.picture))} role="img" aria-label={label}>
      <BoardView {...view} />
    </svg>
  );
}
