// The play page's use of the browser's history and address.
import { useLayoutEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../ui/window-event.ts';

const stepsTaken = (): readonly number[] => (Array.isArray(history.state) ? history.state : []);

/**
 * A view that is a step in the browser's history, so that Back leaves it. An entry lists the steps that led to it, each
 * by a number of its own, so the entries from before a reload mean nothing.
 */
export function useHistoryStep(isFirstShown = false): [isShown: boolean, show: (isShown: boolean) => void] {
  const [step] = useState(Math.random);
  const [isShown, setShown] = useState(isFirstShown);
  useWindowEvent('popstate', () => setShown(stepsTaken().includes(step)));
  function show(isWanted: boolean): void {
    if (isWanted) history.pushState([...stepsTaken(), step], '');
    else if (isShown) history.back();
    setShown(isWanted);
  }
  useLayoutEffect(() => {
    if (isFirstShown) show(true);
  }, []);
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
