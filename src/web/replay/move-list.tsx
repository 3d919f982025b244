import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { signed } from '../../base/numerals.ts';
import type { Step } from '../../match/timeline.ts';
import { Badge, type Jewel } from '../board/jewels.tsx';
import { Memo } from '../ui/memo.tsx';

interface ListProps {
  readonly steps: readonly Step[];
  readonly jewels: readonly Jewel[];
  readonly ply: number;
  /** The number of the first move. */
  readonly firstNumber: number;
  /** A verdict stands before its move. So the list then leads there, and highlights the move that is about to be made. */
  readonly isJudged?: boolean;
  /** Without it the list is only to be read. */
  readonly seek?: (ply: number) => void;
}

function Entry({ step, ply, jewel }: { step: Step; ply: number; jewel: Jewel }): JSX.Element {
  const { move, gain, origin, better, judgement, lostGame } = step;
  return (
    <>
      <small>{ply}</small>
      <Badge jewel={jewel} />
      <span class="hidden">{jewel.name}</span>
      <span class="notation">{move}</span>
      {origin !== 'player' && <em>{origin}</em>}
      {better !== undefined && (
        <mark title={lostGame ? 'Lost the game' : judgement?.proved ? 'Proved mistake' : 'Estimated mistake'}>
          {lostGame ? '??' : judgement?.proved ? '?' : '?!'}
        </mark>
      )}
      {gain !== 0 && <b>{signed(gain, 0)}</b>}
    </>
  );
}

export function MoveList({ steps, jewels, ply, firstNumber, isJudged, seek }: ListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const offset = isJudged ? 0 : 1;
  const current = Math.min(steps.length - 1, Math.max(0, ply - offset));
  useLayoutEffect(() => {
    const box = list.current;
    const item = box?.children[current] as HTMLElement | undefined;
    if (!box || !item) return;
    // Not scrollIntoView, which on a phone would scroll the board out of sight.
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
    if (box.contains(document.activeElement)) item.querySelector('button')?.focus({ preventScroll: true });
  }, [current]);
  return (
    <ol ref={list} class="moves" aria-label="Moves" tabindex={seek ? undefined : 0}>
      {steps.map((step, index) => {
        const draw = (): JSX.Element => {
          const entry = <Entry step={step} ply={index + firstNumber} jewel={jewels[step.seat]} />;
          return (
            <li aria-current={index + offset === ply}>
              {seek ? (
                <button tabindex={index === current ? 0 : -1} onClick={() => seek(index + offset)}>
                  {entry}
                </button>
              ) : (
                <div>{entry}</div>
              )}
            </li>
          );
        };
        const { move, gain, origin, seat } = step;
        const inputs = `${move} ${gain} ${origin} ${jewels[seat].name} ${index === current && ply}`;
        return <Memo key={index} inputs={inputs} draw={draw} />;
      })}
    </ol>
  );
}
