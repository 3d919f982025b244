import { render, type JSX } from 'preact';
import { useErrorBoundary, useState } from 'preact/hooks';
import { GameFault } from '../base/errors.ts';
import { DEFAULT_GAME, knownGames, resolvePool } from '../games/index.ts';
import type { GameCode } from '../sdk/game-code.ts';
import { APP_ID, type ReplayData } from './page-data.ts';
import { Origin } from './play/coach.ts';
import { Play } from './play/play.tsx';
import { defaultSetup, sequelOf, type Setup } from './play/setup.ts';
import { stacks } from './play/stacks.ts';
import { Replay } from './replay/replay.tsx';
import { applyPreferences } from './ui/preferences.ts';
import { unpack } from './unpack.ts';

/** The styles of all that this script draws. The build puts them here, where a replay packs them. */
declare const APP_STYLE: string;

function App({ replay }: { replay?: ReplayData }): JSX.Element {
  const [sequel, setSequel] = useState<Setup>();
  if (!replay) {
    const game = knownGames().find((known) => location.hash === `#${known.game}`) ?? DEFAULT_GAME;
    return <Play setup={defaultSetup(resolvePool(game))} />;
  }
  if (sequel) return <Play setup={sequel} leave={() => setSequel(undefined)} />;
  const playOn = (ply: number): void => {
    history.replaceState(null, '', `#ply=${ply}`);
    setSequel(sequelOf(replay.record, ply));
  };
  return <Replay {...replay} firstNumber={0} playOn={playOn} />;
}

/** Shows the fault of a game in place of its board. */
function Guard({ children }: { children: JSX.Element }): JSX.Element {
  const [error] = useErrorBoundary((thrown) => void stacks.locate(thrown)) as [unknown, unknown];
  if (!error) return children;
  return (
    <div class="card forfeit game-fault" role="alert">
      <h1>The game cannot go on</h1>
      <pre>{error instanceof GameFault ? error.message : stacks.describe(error)}</pre>
      <button onClick={() => location.reload()}>Start again</button>
    </div>
  );
}

async function start(root: HTMLElement): Promise<void> {
  document.head.append(Object.assign(document.createElement('style'), { textContent: APP_STYLE }));
  applyPreferences();
  if (root.dataset.games)
    for (const code of JSON.parse(await unpack(root.dataset.games)) as GameCode[]) stacks.addGame(code);
  const replay = root.dataset.replay ? (JSON.parse(await unpack(root.dataset.replay)) as ReplayData) : undefined;
  if (replay?.ply && !location.hash) history.replaceState(null, '', `#ply=${replay.ply}`);
  render(
    <Guard>
      <Origin value={replay}>
        <App replay={replay} />
      </Origin>
    </Guard>,
    root,
  );
}

void start(document.getElementById(APP_ID) as HTMLElement);
