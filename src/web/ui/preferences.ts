// All that is ever saved on the device.
import { effect, signal } from '@preact/signals';
import { ALL_AIDS } from '../board/view.ts';

const KEY = 'triangle-arena-preferences';
const DEFAULTS = { ...ALL_AIDS, showTime: true, reduceMotion: false, sound: false, volume: 60 };

export type Preferences = typeof DEFAULTS;

function saved(): Partial<Preferences> {
  try {
    const entries = Object.entries(JSON.parse(globalThis.window?.localStorage.getItem(KEY) ?? '{}') as object);
    const fitting = entries.filter(([name, value]) => typeof value === typeof DEFAULTS[name as keyof Preferences]);
    return Object.fromEntries(fitting);
  } catch {
    return {};
  }
}

export const preferences = signal<Preferences>({ ...DEFAULTS, ...saved() });

export function prefer(change: Partial<Preferences>): void {
  // A tab that was asleep has not heard what the others saved.
  preferences.value = { ...preferences.value, ...saved(), ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.value));
  } catch {
    // A browser that blocks storage keeps the choice until the page closes.
  }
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
