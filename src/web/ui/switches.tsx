import type { JSX } from 'preact';
import { prefer, preferences, type Preferences } from './preferences.ts';

export function Switch({ name, label }: { name: Exclude<keyof Preferences, 'volume'>; label: string }): JSX.Element {
  return (
    <label class="switch">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={preferences.value[name]}
        onChange={(event) => prefer({ [name]: event.currentTarget.checked })}
      />
    </label>
  );
}

export function AidSwitches(): JSX.Element {
  return (
    <section class="card aids" aria-label="Board aids">
      <Switch name="options" label="Show options" />
      <Switch name="chains" label="Show chains" />
      <Switch name="lastMove" label="Highlight last move" />
      <Switch name="barred" label="Grey out unavailable" />
    </section>
  );
}
