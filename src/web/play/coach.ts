import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { barePool } from '../../games/index.ts';
import type { Decision } from '../../match/seats/remote.ts';
import type { Params } from '../../sdk/params.ts';
import type { Opponent } from '../page-data.ts';
import { Computer } from './computer.ts';
import type { Standing } from './live-game.ts';
import { loadBot } from './loading.ts';

/** Asks the coach about positions of a match, one after another, until the function that it returns is called. */
export function consult(
  opponents: readonly Opponent[],
  { record, state }: Standing,
  { plies, params = {} }: { plies: readonly number[]; params?: Params },
  hear: (answer: Decision, ply: number) => void,
): () => void {
  const history: readonly Move[] = state.history;
  let computer: Computer | undefined;
  let isWanted = true;
  async function askAll(): Promise<void> {
    const offered = opponents.find(({ kind }) => kind === 'coach');
    if (!offered) throw new Error('this page had no room for the coach.');
    const coach = await loadBot(offered);
    for (const ply of plies) {
      if (!isWanted) return;
      const answer = await (computer ??= new Computer({ ...coach, params }, barePool(record))).decide(
        history.slice(0, ply),
      );
      if (isWanted) hear(answer, ply);
      if (!('move' in answer)) return;
    }
  }
  askAll().catch((error) => isWanted && hear({ reason: 'error', detail: messageOf(error) }, plies[0]));
  return () => {
    isWanted = false;
    computer?.dismiss();
  };
}

export interface Hint {
  readonly ask: () => void;
  readonly pending: boolean;
  readonly answer?: Decision;
}

/** What the coach would play, once asked. It lapses with the position. */
export function useHint(standing: Standing, opponents: readonly Opponent[]): Hint {
  const [hint, setHint] = useState<{ standing: Standing; answer?: Decision }>();
  const current = hint?.standing === standing ? hint : undefined;
  const pending = current !== undefined && !current.answer;
  useEffect(() => {
    if (!pending) return undefined;
    return consult(opponents, standing, { plies: [standing.state.ply] }, (answer) => setHint({ standing, answer }));
  }, [current]);
  return { ask: () => setHint({ standing }), pending, answer: current?.answer };
}
