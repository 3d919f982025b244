import { render, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { GAME_NAMES, resolvePool, stateAfter } from '../games/index.ts';
import { jewelsOf } from './board/jewels.tsx';
import { APP_ID, type Opponent, type ReplayData } from './page-data.ts';
import { Play } from './play/play.tsx';
import { defaultSetup, type Setup } from './play/setup.ts';
import { Replay } from './replay/replay.tsx';
import { unpack } from './unpack.ts';

function App({ replay, opponents }: { replay?: ReplayData; opponents: readonly Opponent[] }): JSX.Element {
  const [sequel, setSequel] = useState<Setup>();
  if (!replay) {
    const game = GAME_NAMES.find((name) => location.hash === `#${name}`) ?? 'duel';
    return <Play setup={defaultSetup(opponents, resolvePool(game))} opponents={opponents} />;
  }
  if (sequel) {
    return (
      <Play setup={sequel} opponents={opponents}>
        <button onClick={() => setSequel(undefined)}>Back to the replay</button>
      </Play>
    );
  }
  const { game, rules, moves, seats } = replay.record;
  function playOn(ply: number): void {
    const pool = resolvePool(game, rules);
    history.replaceState(null, '', `#ply=${ply}`);
    setSequel(defaultSetup(opponents, pool, stateAfter(pool, moves.slice(0, ply)).history));
  }
  const jewels = jewelsOf(seats.length);
  const names = seats.map((label, seat) =>
    seats.indexOf(label) === seats.lastIndexOf(label) ? label : `${label} (${jewels[seat].name})`,
  );
  return <Replay {...replay} jewels={jewels} names={names} linkable playOn={playOn} />;
}

async function start(root: HTMLElement): Promise<void> {
  const opponents = JSON.parse(root.dataset.opponents as string) as Opponent[];
  const replay = root.dataset.replay ? (JSON.parse(await unpack(root.dataset.replay)) as ReplayData) : undefined;
  if (replay?.ply && !location.hash) history.replaceState(null, '', `#ply=${replay.ply}`);
  render(<App replay={replay} opponents={opponents} />, root);
}

void start(document.getElementById(APP_ID) as HTMLElement);
