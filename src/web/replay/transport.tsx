import { useSignal, type Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useWindowEvent } from '../ui/window-event.ts';

const MOVES_A_SECOND = [0.5, 1, 2, 4, 8, 16];
const ICONS = {
  Start: 'M5 5h2v14H5zM19 5v14L8 12z',
  'Previous move': 'M15 5l1.6 1.6L11.2 12l5.4 5.4L15 19l-7-7z',
  Play: 'M8 5l12 7-12 7z',
  Pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  'Next move': 'M9 5 7.4 6.6 12.8 12l-5.4 5.4L9 19l7-7z',
  End: 'M17 5h2v14h-2zM5 5v14l11-7z',
};

export interface Playback {
  readonly ply: Signal<number>;
  readonly last: number;
  readonly playing: Signal<boolean>;
  /** Stops autoplay too. */
  readonly seek: (ply: number) => void;
}

export function usePlayback(last: number, first: number): Playback {
  const within = (ply: number): number => Math.max(0, Math.min(last, ply));
  const ply = useSignal(within(first));
  const playing = useSignal(false);
  function seek(to: number): void {
    playing.value = false;
    ply.value = within(to);
  }
  return { ply, last, playing, seek };
}

/** The buttons, the slider, autoplay and their keys. */
export function Transport({ playback: { ply, last, playing, seek } }: { playback: Playback }): JSX.Element {
  const speed = useSignal(1);
  const actions = {
    Home: () => seek(0),
    ArrowLeft: () => seek(ply.value - 1),
    ArrowRight: () => seek(ply.value + 1),
    End: () => seek(last),
    ' ': () => {
      if (ply.value === last) ply.value = 0;
      playing.value = !playing.value && last > 0;
    },
  };

  useLayoutEffect(() => {
    if (!playing.value) return undefined;
    const timer = setInterval(() => {
      if (++ply.value === last) playing.value = false;
    }, 1000 / speed.value);
    return () => clearInterval(timer);
  }, [playing.value, speed.value]);

  // A control that was clicked keeps the focus, but Space is for it only when the keyboard has led there.
  const wasClicked = useRef(false);
  useWindowEvent('pointerdown', () => (wasClicked.current = true));
  useWindowEvent('keydown', (event) => {
    if (event.key === 'Tab') wasClicked.current = false;
    const takesSpace = wasClicked.current ? 'option' : 'button, select, [role=switch]';
    const takesKey = `dialog, ${event.key === ' ' ? takesSpace : 'select, [type=range]'}`;
    if (event.altKey || event.ctrlKey || event.metaKey || (event.target as Element).closest(takesKey)) return;
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key as keyof typeof actions]();
  });

  const button = (name: keyof typeof ICONS, key: keyof typeof actions): JSX.Element => (
    <button class={key === ' ' ? 'icon primary' : 'icon'} aria-label={name} title={name} onClick={actions[key]}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} fill="currentColor" />
      </svg>
    </button>
  );
  return (
    <div class="transport">
      <div class="keys">
        {button('Start', 'Home')}
        {button('Previous move', 'ArrowLeft')}
        {button(playing.value ? 'Pause' : 'Play', ' ')}
        {button('Next move', 'ArrowRight')}
        {button('End', 'End')}
        <select aria-label="Speed" value={speed.value} onChange={(event) => (speed.value = +event.currentTarget.value)}>
          {MOVES_A_SECOND.map((rate) => (
            <option key={rate} value={rate}>
              {rate}×
            </option>
          ))}
        </select>
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Ply"
          max={last}
          value={ply.value}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
        <span class="counter">
          {ply.value} / {last}
        </span>
      </div>
    </div>
  );
}
