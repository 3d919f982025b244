// The order of found games.
import Sqlite from '../files/sqlite.ts';
import type { Course, Sort } from '../match/course.ts';
import type { Outcomes } from '../match/outcomes.ts';

export interface FoundGame {
  readonly id: number;
  /** With `upsets`: by how many Elo the best of the beaten bots is rated above the winner. */
  readonly upset?: number;
  /** With `sort`: the comeback or the margin in points, or the changes of lead. A game with a forfeit has none. */
  readonly figure?: number;
}

/** The highest `merit` comes first, and among equals the highest `tieBreak`. */
export interface Candidate extends FoundGame {
  readonly merit?: number;
  readonly tieBreak?: number;
}

/** The winner's lead over the second. Undefined after a forfeit, since the referee played on for that seat. */
export function marginOf({ scores, forfeits, seats }: Outcomes, game: number): number | undefined {
  let [top, second] = [-Infinity, -Infinity];
  for (let cell = game * seats; cell < (game + 1) * seats; cell++) {
    if (forfeits[cell] !== 0) return undefined;
    second = Math.max(second, Math.min(top, scores[cell]));
    top = Math.max(top, scores[cell]);
  }
  return top - second;
}

/** A result without moves has no course. */
export function meritOf(sort: Sort, margin: number, course?: Course): Omit<Candidate, 'id'> {
  if (sort === 'close') return { figure: margin, merit: -margin, tieBreak: course && -course.meanLead };
  const figure = sort === 'comeback' ? course?.comeback : course?.leadChanges;
  return { figure, merit: figure, tieBreak: -margin };
}

/** The `count` best, and then those without merit. A temporary database sorts them, on disk if they are many. */
export function* bestFirst(games: Iterable<Candidate>, count: number): Generator<FoundGame> {
  const sorter = new Sqlite('');
  try {
    sorter.exec('PRAGMA cache_size = -4096; CREATE TABLE found (id, upset, figure, merit, tie_break); BEGIN');
    const insert = sorter.prepare('INSERT INTO found VALUES (?, ?, ?, ?, ?)');
    for (const { id, upset, figure, merit, tieBreak } of games) insert.run(id, upset, figure, merit, tieBreak);
    const select = sorter.prepare<[number], [number, number | null, number | null]>(
      'SELECT id, upset, figure FROM found ORDER BY merit DESC, tie_break DESC, rowid LIMIT ?',
    );
    for (const [id, upset, figure] of select.raw().iterate(Number.isFinite(count) ? count : -1))
      yield { id, ...(upset !== null && { upset }), ...(figure !== null && { figure }) };
  } finally {
    sorter.close();
  }
}
