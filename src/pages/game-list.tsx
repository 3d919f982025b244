import type { JSX } from 'preact';
import { describePool } from '../games/index.ts';
import type { GameRecord } from '../match/record.ts';
import { Badge, jewelsIn } from '../web/board/jewels.tsx';

interface ListProps {
  readonly records: readonly GameRecord[];
  readonly hrefOf: (record: GameRecord, at: number) => string;
  /** In place of the games' numbers. */
  readonly titles?: readonly string[];
}

/** Each game as a link to its replay, with its seats and scores. */
export function GameList({ records, hrefOf, titles }: ListProps): JSX.Element {
  const games = records.map((record, at) => [record, hrefOf(record, at), titles?.[at] ?? `Game ${record.id}`] as const);
  return (
    <ul class="games">
      {games.map(([record, href, title]) => (
        <li key={href} data-key={`${title} ${href}`}>
          <a href={record.unchecked ? undefined : href}>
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
