import type { JSX } from 'preact';
import { describePool } from '../games/index.ts';
import { Badge, jewelsIn } from '../web/board/jewels.tsx';
import type { ShownGame } from '../web/page-data.ts';

export interface ListedGame {
  readonly record: ShownGame;
  readonly href: string;
  readonly title: string;
}

/** Each game as a link to its replay, with its seats and scores. */
export function GameList({ games }: { games: readonly ListedGame[] }): JSX.Element {
  return (
    <ul class="games">
      {games.map(({ record, href, title }) => (
        <li key={href} id={`${title} ${href}`.replaceAll(' ', '-')}>
          <a href={href}>
            <span class="about">
              <b>{title}</b>
              <small>
                {describePool(record)}
                {record.run ? ` · run ${record.run}` : ''}
              </small>
            </span>
            <span class="line-up">
              {record.seats.map((label, seat) => {
                const forfeit = record.forfeits.find((each) => each.seat === seat);
                return (
                  <span key={seat} class={record.ranks[seat] === 1 ? 'first' : undefined}>
                    <Badge jewel={jewelsIn(record)[seat]} /> {label} <b>{record.scores[seat]}</b>
                    {forfeit && <em> forfeit: {forfeit.reason}</em>}
                  </span>
                );
              })}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
