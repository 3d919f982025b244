import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { gameOf, type GameId } from '../../games/index.ts';
import { Board } from '../board/board.tsx';
import { jewelsOf } from '../board/jewels.tsx';
import { viewOf } from '../games/index.ts';
import { Dialog } from '../ui/dialog.tsx';
import { prefer, preferences } from '../ui/preferences.ts';
import { Switch } from '../ui/switches.tsx';
import { soundMove } from './sound.ts';

export function HelpDialog({ id, close }: { id: GameId; close: () => void }): JSX.Element {
  const view = viewOf(id.game);
  const { description } = gameOf(id);
  const [isInLesson, setInLesson] = useState(false);
  if (view.Lesson && isInLesson) {
    return (
      <Dialog key="lesson" title="A short lesson" close={close}>
        <view.Lesson />
      </Dialog>
    );
  }
  return (
    <Dialog title="How to play" close={close}>
      {view.Demonstration && <view.Demonstration />}
      {view.Lesson && (
        <button type="button" onClick={() => setInLesson(true)}>
          Learn it on the board
        </button>
      )}
      {description && <p>{description}</p>}
      {view.help.map(({ title, text, example }) => (
        <section key={title} class="example">
          <h3>{title}</h3>
          <p>{text}</p>
          {example && (
            <Board state={example.state()} jewels={jewelsOf(2)} aids={example.aids} label={example.label}>
              {example.Marks && <example.Marks />}
            </Board>
          )}
        </section>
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
