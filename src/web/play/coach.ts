import { signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import { barePool, poolKey } from '../../games/index.ts';
import type { MoveJudgement } from '../../match/judgement.ts';
import type { ReplayData } from '../page-data.ts';
import { Computer, type Answer } from './computer.ts';
import type { Standing } from './live-game.ts';
import { loadBot, OPPONENTS } from './loading.ts';

interface Question {
  readonly standing: Standing;
  /** The plies of the moves to judge, the last first. Without them it asks for a hint. */
  readonly reviewed?: readonly number[];
}

/** Only an exported replay lacks `strongest`. */
const COACH =
  OPPONENTS.find(({ kind, label }) => kind === 'builtin' && label === 'strongest') ??
  OPPONENTS.find(({ kind }) => kind === 'coach');

/** The replay that a match goes on from. Its analysis saw further than the page can, and the page must not contradict it. */
export const Origin = createContext<ReplayData | undefined>(undefined);

/** What the replay says of the match's position at a ply, if it names a better move or a proved one there. */
function verdictIn(origin: ReplayData | undefined, { record }: Standing, ply: number): MoveJudgement | undefined {
  if (!origin || poolKey(origin.record) !== poolKey(record)) return undefined;
  if (record.moves.slice(0, ply).some((move, at) => move !== origin.record.moves[at])) return undefined;
  return origin.analysis?.moves.find((each) => each.ply === ply && (each.proved || each.loss > 0));
}

/** A verdict covers the move that it judged, and the one that it advised. */
function answerIn(verdict: MoveJudgement | undefined, { record, state }: Standing): Answer | undefined {
  if (!verdict || ![verdict.move, verdict.best].includes(record.moves[verdict.ply])) return undefined;
  const judgement = record.moves[verdict.ply] === verdict.move ? verdict : { ...verdict, move: verdict.best, loss: 0 };
  return { move: state.moveAt(verdict.ply), judgement };
}

/** The judge's answers so far, in the order of the plies. A failure is the last. A new question starts afresh. */
export function useCoach(question?: Question): readonly Answer[] {
  const answers = useMemo(() => signal<readonly Answer[]>([]), [question]);
  const origin = useContext(Origin);
  useEffect(() => {
    let computer: Computer | undefined;
    let isWanted = true;
    const hear = (answer: Answer): void => void (answers.value = [...answers.value, answer]);
    async function askAll({ standing, reviewed }: Question): Promise<void> {
      const { record, state } = standing;
      const known = reviewed ? undefined : verdictIn(origin, standing, state.ply);
      if (known) return hear({ move: state.parseMove(known.best) });
      if (!COACH) throw new Error('this page had no room for the coach.');
      const coach = await loadBot(COACH);
      if (!isWanted) return;
      computer = new Computer(coach, barePool(record));
      if (!reviewed) hear(await computer.decide(state.history, 'advise'));
      // Proofs reach back from the end, so after the first that fails no more are tried.
      let isProving = true;
      for (const ply of reviewed ?? []) {
        const answer: Answer =
          answerIn(verdictIn(origin, standing, ply), standing) ??
          (await computer.decide(state.history.slice(0, ply + 1), isProving ? 'prove' : 'judge'));
        hear(answer);
        if (!answer.judgement) return;
        isProving &&= answer.judgement.proved;
      }
      computer.dismiss();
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
  readonly answer?: Answer;
}

/** What the coach would play, once asked. It lapses with the position. */
export function useHint(standing: Standing): Hint {
  const [question, setQuestion] = useState<Question>();
  const isAsked = question?.standing === standing;
  const answer = useCoach(isAsked ? question : undefined).at(0);
  return { ask: () => setQuestion({ standing }), isAsked, answer };
}
