import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../base/numerals.ts';
import { jewelsOf } from '../../board/jewels.tsx';
import { ALL_AIDS } from '../../board/view.ts';
import { PlayableTrigony } from './input.tsx';
import { smallBoardAfter } from './help.tsx';

/** The person plays Ruby. The first of the `answers` is marked after a miss. */
const TASKS = [
  {
    moves: '',
    task: 'You are Ruby. Select the upper area of the middle square.',
    answers: ['b2n'],
    moral: 'Your tabs mark its three partners, each straight across one of its corners. They are your options.',
  },
  {
    moves: 'b2n pass',
    task: 'A lone area scores nothing. Select one of its partners.',
    answers: ['a1s', 'c1s', 'b2s'],
    moral: 'That is a chain of two, and it scores 2 × 2.',
  },
  {
    moves: 'b2n pass b2s pass',
    task: 'Make the chain longer.',
    answers: ['c3n', 'a3n', 'a1s', 'c1s'],
    moral: 'Three areas score 3 × 3, so one long chain beats several short ones.',
  },
  {
    moves: 'b2n a1n',
    task: 'One area has a tab of each colour, so both of you may take it. Be the first.',
    answers: ['a1s'],
    moral: 'You have grown and cut Sapphire off. Areas that only you may take can wait.',
  },
  {
    moves: 'b2n pass b2s pass b2e pass',
    task: 'Complete a square.',
    answers: ['b2w'],
    moral: 'Two chains of two, and 16 more for the square. Now you know the whole game.',
  },
];

export function Lesson(): JSX.Element {
  const [{ number, answer, miss }, setProgress] = useState<{ number: number; answer?: string; miss?: string }>({
    number: 0,
  });
  const { moves, task, answers, moral } = TASKS[number];
  const state = useMemo(() => smallBoardAfter(`${moves} ${answer ?? ''}`), [moves, answer]);
  const refuse = (reason: string): void => setProgress({ number, miss: `${reason} Try the marked one.` });
  function play(move: number): void {
    const name = state.formatMove(move);
    if (answers.includes(name)) setProgress({ number, answer: name });
    else refuse(`${name} is not the one.`);
  }
  const isLast = number === TASKS.length - 1;
  return (
    <div class="lesson">
      <div role="status">
        <small>
          Step {number + 1} of {TASKS.length} · {counted(state.score(0), 'point')}
        </small>
        <p>{answer ? moral : task}</p>
        {miss && <p class="advice">{miss}</p>}
      </div>
      <PlayableTrigony
        state={state}
        jewels={jewelsOf(2)}
        aids={{ ...ALL_AIDS, barred: false }}
        suggestion={miss ? state.parseMove(answers[0]) : undefined}
        input={{ legal: answer ? [] : state.legalMoves(), play, refuse }}
      />
      <button
        type="button"
        aria-disabled={!answer}
        onClick={() => answer && setProgress({ number: (number + 1) % TASKS.length })}
      >
        {isLast ? 'Start again' : 'Next step'}
      </button>
    </div>
  );
}
