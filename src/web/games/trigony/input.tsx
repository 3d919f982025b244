import type { JSX } from 'preact';
import type { TrigonyState } from '../../../games/trigony/state.ts';
import { outline, viewBox } from '../../board/plane.ts';
import { useSpots } from '../../board/spots.ts';
import type { BoardInput, ViewProps } from '../../board/view.ts';
import { Memo } from '../../ui/memo.tsx';
import { areaShapes, optionSources, trigonyBox, TrigonyDrawing } from './drawing.tsx';

export function PlayableTrigony({ input, ...view }: ViewProps<TrigonyState> & { input: BoardInput }): JSX.Element {
  const { state, jewels } = view;
  const shapes = areaShapes(state);
  const legal = new Set(input.legal);

  function describe(area: number): string {
    const [owner, chainSize] = [state.owner(area), state.chainSize(area)];
    if (owner >= 0) return `owned by ${jewels[owner].name}${chainSize > 1 ? ` in a chain of ${chainSize}` : ''}`;
    const holders = new Set(optionSources(state, area).map((from) => jewels[state.owner(from)].name));
    return holders.size === 0 ? 'free' : `under option to ${[...holders].join(' and ')}`;
  }

  function select(area: number): void {
    if (legal.has(area)) input.play(area);
    else if (legal.size > 0) input.refuse(`${state.formatMove(area)} is ${describe(area)}.`);
  }

  const centres = shapes.map((shape) => shape.centre);
  const spot = useSpots(centres, select);
  return (
    <svg
      class="board trigony"
      viewBox={viewBox(trigonyBox(state))}
      role="application"
      aria-label="Trigony board. Arrow keys move between areas, Enter selects."
    >
      <TrigonyDrawing {...view} />
      <g aria-disabled={legal.size === 0}>
        {shapes.map(({ corners }, area) => {
          const [attributes, label] = [spot(area), `${state.formatMove(area)}, ${describe(area)}`];
          const isIllegal = legal.size > 0 && !legal.has(area);
          return (
            <Memo
              key={area}
              inputs={`${label} ${isIllegal} ${attributes.tabindex}`}
              draw={() => (
                <polygon {...attributes} points={outline(corners)} aria-label={label} aria-disabled={isIllegal} />
              )}
            />
          );
        })}
      </g>
    </svg>
  );
}
