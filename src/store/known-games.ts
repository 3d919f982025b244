// Which records of a file the database has already.
import type { Outcomes } from '../match/outcomes.ts';
import { gameKey, GameSet } from '../stats/duplicates.ts';
import type { StoredPool } from './pools.ts';

/** The games that a pool already has, each of which can cancel one equal record of the file. */
export class KnownGames {
  readonly #pool: StoredPool;
  readonly #byRound: boolean;
  readonly #stored: GameSet;
  readonly #furtherCopies = new Map<number, number>();
  readonly #cancelled = new GameSet();

  /** `byRound` is for records that state theirs. */
  constructor(pool: StoredPool, byRound: boolean) {
    this.#byRound = byRound;
    this.#pool = pool;
    this.#stored = new GameSet(pool.games);
    for (const { run, outcomes } of pool.chunks()) {
      for (let game = 0; game < outcomes.games; game++) {
        const key = this.#keyOf(run, outcomes, game);
        if (!this.#stored.add(key)) this.#furtherCopies.set(key, (this.#furtherCopies.get(key) ?? 0) + 1);
      }
    }
  }

  cancels(run: number, outcomes: Outcomes, game: number): boolean {
    const key = this.#keyOf(run, outcomes, game);
    if (!this.#stored.has(key)) return false;
    if (this.#cancelled.add(key)) return true;
    const copies = this.#furtherCopies.get(key) ?? 0;
    this.#furtherCopies.set(key, copies - 1);
    return copies > 0;
  }

  /** The round is part of it, because on a small board different rounds often have equal games. */
  #keyOf(run: number, outcomes: Outcomes, game: number): number {
    return (
      (gameKey(outcomes, game, this.#pool.botOfEntry.get(run)) % 2 ** 52) + (this.#byRound ? outcomes.rounds[game] : 0)
    );
  }
}

/**
 * How many of the first `results` are stored. Without moves, equal results are common and prove nothing. So only a whole
 * sequence counts: all of them, as they stand somewhere in the pool, or whole runs that the file has since grown from.
 */
export function knownResults(pool: StoredPool, run: number, results: Outcomes): number {
  const textOf = (outcomes: Outcomes, botOfEntry: Int32Array): string =>
    Array.from(outcomes.rounds, (_, game) => `${gameKey(outcomes, game, botOfEntry).toString(36).padStart(11)};`).join(
      '',
    );
  const byRun = new Map<number, { readonly firstRound: number; text: string }>();
  const unchecked = new Set(pool.runs.filter(({ config }) => config.isUnchecked).map(({ id }) => id));
  for (const { run: id, outcomes, botOfEntry } of pool.chunks()) {
    if (!unchecked.has(id)) continue;
    const part = byRun.get(id) ?? { firstRound: outcomes.rounds[0], text: '' };
    byRun.set(id, part).get(id)!.text += textOf(outcomes, botOfEntry);
  }
  const text = textOf(results, pool.botOfEntry.get(run) as Int32Array);
  const stored = [...byRun.values()];
  if (
    stored
      .map((part) => part.text)
      .join('')
      .includes(text)
  )
    return results.games;
  const gameAt = (place: number): number => Math.round((place / text.length) * results.games);
  const goesOn = (end: number, part: (typeof stored)[number]): boolean =>
    part.firstRound === results.rounds[gameAt(end)] && text.startsWith(part.text, end);
  return gameAt(stored.reduce((end, part) => (goesOn(end, part) ? end + part.text.length : end), 0));
}
