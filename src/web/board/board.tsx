import type { ComponentChildren, JSX } from 'preact';
import { viewOf } from '../games/index.ts';
import { viewBox } from './plane.ts';
import { ALL_AIDS, type Aids, type ViewProps } from './view.ts';

type BoardProps = Omit<ViewProps, 'aids'> & { label: string; aids?: Aids; children?: ComponentChildren };

/** A board to look at. `children` are drawn over it. */
export function Board({ label, aids = ALL_AIDS, children, ...shown }: BoardProps): JSX.Element {
  const view = viewOf(shown.state.game);
  return (
    <svg class="board" viewBox={viewBox(view.boxOf(shown.state))} role="img" aria-label={label}>
      <view.Drawing aids={aids} {...shown} />
      {children}
    </svg>
  );
}
