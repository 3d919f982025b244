// How the play page goes with the browser's own buttons and its address.
import { useLayoutEffect, useState } from 'preact/hooks';

const REPLAY_STATE = 'replay';

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: ((event: WindowEventMap[Type]) => void) | false,
): void {
  useLayoutEffect(() => {
    if (!listener) return undefined;
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

/** The browser asks before a link, Back or a reload leaves the page. */
export function useLeaveGuard(isNeeded: boolean): void {
  useWindowEvent('beforeunload', isNeeded && ((event) => event.preventDefault()));
}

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

/** Keeps the game's name in the address. `wish` hears of one that was typed there. */
export function useGameAddress(game: string | undefined, wish: (game: string) => void): void {
  const show = (): void => history.replaceState(history.state, '', `#${game}`);
  useLayoutEffect(() => {
    if (game !== undefined) show();
  }, [game]);
  useWindowEvent(
    'hashchange',
    game !== undefined &&
      (() => {
        wish(location.hash.slice(1));
        show();
      }),
  );
}
