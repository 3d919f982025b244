// All that is ever saved on the device.
import { effect, signal } from '@preact/signals';
import { attempt } from '../../base/errors.ts';
import { ALL_AIDS } from '../board/view.ts';

const KEY = 'triangle-arena-preferences';
const DEFAULTS = { ...ALL_AIDS, showTime: true, reduceMotion: false, sound: false, volume: 60 };

export type Preferences = typeof DEFAULTS;

function saved(): Partial<Preferences> {
  const stored = attempt(() => Object.entries(JSON.parse(window.localStorage.getItem(KEY) ?? '{}') as object)) ?? [];
  return Object.fromEntries(
    stored.filter(([name, value]) => typeof value === typeof DEFAULTS[name as keyof Preferences]),
  );
}

export const preferences = signal<Preferences>({ ...DEFAULTS, ...saved() });

export function prefer(change: Partial<Preferences>): void {
  // A tab that was asleep has not heard what the others saved.
  preferences.value = { ...preferences.value, ...saved(), ...change };
  // A browser that blocks storage keeps the choice until the page closes.
  attempt(() => localStorage.setItem(KEY, JSON.stringify(preferences.value)));
}

/** By the switch or by the system's setting. */
export function isCalm(): boolean {
  return preferences.value.reduceMotion || matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** A page calls this once. It is not run on import, because exports draw boards in Node. */
export function applyPreferences(): void {
  addEventListener('storage', () => (preferences.value = { ...preferences.value, ...saved() }));
  effect(() => void document.documentElement.classList.toggle('calm', preferences.value.reduceMotion));
}
