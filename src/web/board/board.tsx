import type { JSX } from 'preact';
import type { State } from '../../games/contract.ts';
import { viewOf } from '../games/index.ts';
import { viewBox } from './plane.ts';
import { ALL_AIDS, type Aids, type ViewProps } from './view.ts';

interface BoardProps extends Omit<ViewProps<unknown>, 'picture' | 'aids'> {
  readonly state: State;
  readonly label: string;
  readonly aids?: Aids;
}

/** A board to look at. */
export function Board({ state, label, aids = ALL_AIDS, ...rest }: BoardProps): JSX.Element {
  const view = viewOf(state.game);
  const picture = view.pictureOf(state);
  return (
    <svg class="board" viewBox={viewBox(view.boxOf(picture))} role="img" aria-label={label}>
      <view.Drawing picture={picture} aids={aids} {...rest} />
    </svg>
  );
}
