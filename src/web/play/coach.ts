import { signal } from '@preact/signals';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import { barePool } from '../../games/index.ts';
import type { Decision } from '../../match/seats/remote.ts';
import type { Params } from '../../sdk/params.ts';
import { Computer } from './computer.ts';
import type { Standing } from './live-game.ts';
import { loadBot, OPPONENTS } from './loading.ts';

interface Question {
  readonly standing: Standing;
  /** The positions of that match to ask about, one after another. */
  readonly plies: readonly number[];
  readonly params?: Params;
}

/** The coach's answers so far, in the order of the plies. A failure is the last. A new question starts afresh. */
export function useCoach(question?: Question): readonly Decision[] {
  const answers = useMemo(() => signal<readonly Decision[]>([]), [question]);
  useEffect(() => {
    let computer: Computer | undefined;
    let isWanted = true;
    const hear = (answer: Decision): void => void (answers.value = [...answers.value, answer]);
    async function askAll({ standing: { record, state }, plies, params = {} }: Question): Promise<void> {
      const offered = OPPONENTS.find(({ kind }) => kind === 'coach');
      if (!offered) throw new Error('this page had no room for the coach.');
      const coach = await loadBot(offered);
      for (const ply of plies) {
        if (!isWanted) return;
        computer ??= new Computer({ ...coach, params }, barePool(record));
        const answer = await computer.decide(state.history.slice(0, ply));
        hear(answer);
        if (!('move' in answer)) return;
      }
      computer?.dismiss();
    }
    if (question) askAll(question).catch((error) => hear({ reason: 'error', detail: messageOf(error) }));
    return () => {
      isWanted = false;
      computer?.dismiss();
    };
  }, [question]);
  return answers.value;
}

export interface Hint {
  readonly ask: () => void;
  readonly isAsked: boolean;
  readonly answer?: Decision;
}

/** What the coach would play, once asked. It lapses with the position. */
export function useHint(standing: Standing): Hint {
  const [question, setQuestion] = useState<Question>();
  const isAsked = question?.standing === standing;
  const answer = useCoach(isAsked ? question : undefined).at(0);
  return { ask: () => setQuestion({ standing, plies: [standing.state.ply] }), isAsked, answer };
}
