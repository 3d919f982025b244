// The play page's use of the browser's history and address.
import { useLayoutEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../ui/window-event.ts';

const REPLAY_STATE = 'replay';

/** A match's replay is a step in the browser's history, so that Back returns to the match. */
export function useReplayStep(): [isShown: boolean, show: (isShown: boolean) => void] {
  const [isShown, setShown] = useState(false);
  useWindowEvent('popstate', ({ state }) => setShown(state === REPLAY_STATE));
  function show(isWanted: boolean): void {
    if (isWanted) history.pushState(REPLAY_STATE, '');
    else if (isShown) history.back();
    setShown(isWanted);
  }
  return [isShown, show];
}

/** Keeps the game's name in the address. A name that is typed there goes to `choose`. */
export function useGameAddress(game: string | undefined, choose: (game: string) => void): void {
  const show = (): void => history.replaceState(history.state, '', `#${game}`);
  useLayoutEffect(() => {
    if (game !== undefined) show();
  }, [game]);
  useWindowEvent('hashchange', () => {
    if (game === undefined) return;
    choose(location.hash.slice(1));
    show();
  });
}
