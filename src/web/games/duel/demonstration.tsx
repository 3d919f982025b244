import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { duelGeometry } from '../../../games/duel/geometry.ts';
import { newState } from '../../../games/index.ts';
import { jewelsOf } from '../../board/jewels.tsx';
import { viewBox } from '../../board/plane.ts';
import { isCalm } from '../../ui/preferences.ts';
import { DUEL_BOX, DuelDrawing, POST_POINTS } from './drawing.tsx';
import { Stretching } from './input.tsx';

/** The third band closes a triangle. */
const BANDS = ['d2-d5', 'b2-e4', 'b3-e2'];
const CAPTIONS = [
  'Press a post.',
  'Drag along a straight line.',
  'Drag along a straight line.',
  'At the fourth post the preview lights up.',
  'Let go to place the band.',
];
const CLOSING = ['Closing a small triangle claims it.', 'Closing a small triangle claims it.'];
const FRAMES = BANDS.length * CAPTIONS.length + CLOSING.length;
const FRAME_MS = 750;
const HAND =
  'M-11 8a11 11 0 0 1 22 0v34c3-9 19-8 20 4 4-8 18-6 19 6 5-6 17-3 17 9v30c0 14-8 22-10 36H2C-2 113-24 92-34 74c-6-12 8-19 15-10l8 10z';

/** A finger stretches three bands, over and over, or with reduced animation a step at a time. */
export function Demonstration(): JSX.Element {
  const [frame, setFrame] = useState(0);
  const isStill = isCalm();
  const advance = (): void => setFrame((shown) => (shown + 1) % FRAMES);
  useEffect(() => {
    if (isStill) return undefined;
    const timer = setInterval(advance, FRAME_MS);
    return () => clearInterval(timer);
  }, [isStill]);
  const index = Math.min(BANDS.length - 1, Math.floor(frame / CAPTIONS.length));
  const phase = frame - index * CAPTIONS.length;
  const state = newState('duel');
  const { posts } = duelGeometry.bands[state.parseMove(BANDS[index])];
  const pressing = phase < posts.length;
  for (const band of BANDS.slice(0, pressing ? index : index + 1)) state.play(state.parseMove(band));
  const aim = POST_POINTS[posts[Math.min(phase, posts.length - 1)]];
  return (
    <figure class="demonstration">
      <svg class="board" viewBox={viewBox(DUEL_BOX)} role="img" aria-label="A finger drags from one post to the fourth">
        <DuelDrawing state={state} jewels={jewelsOf(2)}>
          {pressing && (
            <Stretching stretch={{ start: posts[0], aim, press: 'first' }} isTarget={(post) => post === posts[3]} />
          )}
        </DuelDrawing>
        <path
          class="finger"
          d={HAND}
          style={{ translate: `${aim.x}px ${aim.y + (pressing ? 0 : 30)}px`, opacity: pressing ? 1 : 0.7 }}
        />
      </svg>
      <figcaption>{[...CAPTIONS, ...CLOSING][phase]}</figcaption>
      {isStill && (
        <button type="button" onClick={advance}>
          Next step
        </button>
      )}
    </figure>
  );
}
