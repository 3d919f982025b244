import type { JSX } from 'preact';
import type { State } from '../../games/contract.ts';
import { viewOf } from '../games/index.ts';
import { viewBox } from './plane.ts';
import type { ViewProps } from './view.ts';

type BoardProps = Omit<ViewProps<unknown>, 'picture'> & { readonly state: State; readonly label: string };

/** A board to look at. */
export function Board({ state, label, ...rest }: BoardProps): JSX.Element {
  const view = viewOf(state.game);
  const picture = view.pictureOf(state);
  return (
    <svg class="board" viewBox={viewBox(view.boxOf(picture))} role="img" aria-label={label}>
      <view.Drawing picture={picture} {...rest} />
    </svg>
  );
}
