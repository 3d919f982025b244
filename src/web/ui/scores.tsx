import type { JSX } from 'preact';
import { Badge, type Jewel } from '../board/jewels.tsx';

interface ScoresProps {
  readonly jewels: readonly Jewel[];
  readonly labels: readonly string[];
  /** Where a seat's version is worth telling. */
  readonly versions?: readonly (string | undefined)[];
  readonly scores: readonly number[];
  /** The seat to move, or the winners. */
  readonly marked: (seat: number) => boolean;
}

export function Scores({ jewels, labels, versions, scores, marked }: ScoresProps): JSX.Element {
  return (
    <ul class="scores" aria-label="Scores">
      {jewels.map((jewel, seat) => (
        <li key={jewel.name} style={{ '--jewel': jewel.light }} aria-current={marked(seat)}>
          <Badge jewel={jewel} />
          <span class="who">
            <b title={labels[seat]}>{labels[seat]}</b>
            <small>{[jewel.name, versions?.[seat]].filter(Boolean).join(' · ')}</small>
          </span>
          <strong class="score">{scores[seat]}</strong>
        </li>
      ))}
    </ul>
  );
}
