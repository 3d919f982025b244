import type { JSX } from 'preact';
import type { GameName } from '../../games/index.ts';
import { Dialog } from '../ui/dialog.tsx';
import { prefer, preferences } from '../ui/preferences.ts';
import { Switch } from '../ui/switches.tsx';
import { Demonstration } from './demonstration.tsx';
import { soundMove } from './sound.ts';

export const HINT_LABELS: Readonly<Record<GameName, string>> = {
  duel: 'Show a possible band',
  trigony: 'Show a possible area',
};

const HELP: Readonly<Record<GameName, readonly string[]>> = {
  duel: [
    'Stretch a band over four posts in a straight line. It must add a new edge. Each small triangle that it closes is yours, for one point.',
    'Drag, or tap the first post and the fourth. With a keyboard: Tab to the board, arrows to move, Enter to select, Escape to cancel.',
  ],
  trigony: [
    'Select a free area, or pass. An area gives its owner an option on the areas opposite its corners, shown as small tabs. You may select an area if you hold an option on it, or if nobody does.',
    'Your areas that face each other across a corner form a chain, which scores its size squared. A whole square scores 16 more. The game ends when the board is full or everybody passes.',
    'With a keyboard: Tab to the board, arrows to move, Enter to select.',
  ],
};

export function HelpDialog({ game, close }: { game: GameName; close: () => void }): JSX.Element {
  return (
    <Dialog title="How to play" close={close}>
      {game === 'duel' && <Demonstration />}
      {HELP[game].map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Dialog>
  );
}

export function PreferencesDialog({ close }: { close: () => void }): JSX.Element {
  return (
    <Dialog title="Preferences" close={close}>
      <Switch name="showTime" label="Show elapsed time" />
      <Switch name="reduceMotion" label="Reduce animation" />
      <Switch name="sound" label="Sound" />
      <label class="switch">
        Volume
        <input
          type="range"
          step="5"
          disabled={!preferences.value.sound}
          value={preferences.value.volume}
          onInput={(event) => prefer({ volume: event.currentTarget.valueAsNumber })}
          onChange={() => soundMove(1)}
        />
      </label>
      <p class="muted">Only these choices are saved on this device. Matches start fresh.</p>
    </Dialog>
  );
}
