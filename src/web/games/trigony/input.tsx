import type { JSX } from 'preact';
import { outline, viewBox } from '../../board/plane.ts';
import { useSpots } from '../../board/spots.ts';
import type { BoardInput, ViewProps } from '../../board/view.ts';
import { Kept } from '../../ui/kept.tsx';
import { areaShapes, trigonyBox, TrigonyView } from './drawing.tsx';
import type { TrigonyPicture } from './picture.ts';

export function PlayableTrigony({ input, ...view }: ViewProps<TrigonyPicture> & { input: BoardInput }): JSX.Element {
  const { picture, jewels } = view;
  const shapes = areaShapes(picture);
  const legal = new Set(input.legal);

  function describe(area: number): string {
    const { owner, chainSize, optionsFrom } = picture.areas[area];
    if (owner >= 0) return `owned by ${jewels[owner].name}${chainSize > 1 ? ` in a chain of ${chainSize}` : ''}`;
    const holders = new Set(optionsFrom.map((from) => jewels[picture.areas[from].owner].name));
    return holders.size === 0 ? 'free' : `under option to ${[...holders].join(' and ')}`;
  }

  function select(area: number): void {
    if (legal.has(area)) input.play(area);
    else if (legal.size > 0) input.refuse(`${picture.areas[area].name} is ${describe(area)}.`);
  }

  const centres = shapes.map((shape) => shape.centre);
  const spot = useSpots(centres, select);
  return (
    <svg
      class="board trigony"
      viewBox={viewBox(trigonyBox(picture))}
      role="application"
      aria-label="Trigony board. Arrow keys move between areas, Enter selects."
    >
      <TrigonyView {...view} />
      <g aria-disabled={legal.size === 0}>
        {shapes.map(({ corners }, area) => {
          const [attributes, label] = [spot(area), `${picture.areas[area].name}, ${describe(area)}`];
          const isIllegal = legal.size > 0 && !legal.has(area);
          return (
            <Kept
              key={area}
              state={`${label} ${isIllegal} ${attributes.tabindex}`}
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
