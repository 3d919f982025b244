import type { JSX } from 'preact';
import type { State } from '../../games/contract.ts';
import { Badge, jewelsIn } from '../board/jewels.tsx';
import type { ShownGame } from '../page-data.ts';
import { Name } from './name.tsx';

interface ScoresProps {
  readonly record: ShownGame;
  readonly state: State;
  /** Then the winners are marked, and not the seat to move. */
  readonly isOver: boolean;
  /** Where a seat's version is worth telling. */
  readonly versions?: readonly (string | undefined)[];
}

export function Scores({ record, state, isOver, versions }: ScoresProps): JSX.Element {
  const isMarked = (seat: number): boolean => (isOver ? record.ranks[seat] === 1 : seat === state.turn);
  return (
    <ul class="scores" aria-label="Scores">
      {jewelsIn(record).map((jewel, seat) => (
        <li key={jewel.name} style={{ '--jewel': jewel.light }} aria-current={isMarked(seat)}>
          <Badge jewel={jewel} />
          <span class="who">
            <b>
              <Name name={record.seats[seat]} among={record.seats} />
            </b>
            <small>{[jewel.name, versions?.[seat]].filter(Boolean).join(' · ')}</small>
          </span>
          <strong class="score">{state.score(seat)}</strong>
        </li>
      ))}
    </ul>
  );
}
