import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import { barePool } from '../../games/index.ts';
import type { Decision } from '../../match/seats/remote.ts';
import type { Opponent } from '../page-data.ts';
import { Computer } from './computer.ts';
import type { Standing } from './live-game.ts';

export interface Hint {
  readonly ask: () => void;
  readonly pending: boolean;
  readonly answer?: Decision;
}

/** What `adviser` would play, once asked. It lapses with the position. */
export function useHint(standing: Standing, adviser: Opponent): Hint {
  const [hint, setHint] = useState<{ standing: Standing; answer?: Decision }>();
  const current = hint?.standing === standing ? hint : undefined;
  const pending = current !== undefined && !current.answer;
  useEffect(() => {
    if (!pending) return undefined;
    const computer = new Computer(adviser, barePool(standing.record));
    void computer
      .decide(standing.state.history)
      .catch((error): Decision => ({ reason: 'error', detail: messageOf(error) }))
      .then((answer) => setHint((latest) => (latest === current ? { standing, answer } : latest)));
    return () => computer.dismiss();
  }, [current]);
  return { ask: () => setHint({ standing }), pending, answer: current?.answer };
}
