// The one definition of "the same game", which import and merge share: the same moves and forfeits, in the same round,
// by the same bots under the same limits in the same seats. What either side does not state is not compared.
import { poolKey } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { hashOfLabel, playerKey } from '../roster/players.ts';
import { gameKey, GameSet } from '../stats/duplicates.ts';
import { chunksOf } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { entriesOf, type Run, type RunConfig } from './runs.ts';

/** What the games of one run have in common. */
export interface GameSource {
  readonly config: RunConfig;
  readonly entries: readonly Entry[];
}

/** What a source leaves unsaid, as a sum of these. Without versions, bots are compared by their labels. */
const LACKS = { versions: 1, rounds: 2 };

function lacksOf({ config, entries }: GameSource): number {
  const lacksVersions = entries.every(({ hash, label }) => hash === hashOfLabel(label));
  return (lacksVersions ? LACKS.versions : 0) + (config.lacksRounds ? LACKS.rounds : 0);
}

export function sourceOf(db: Database, { id, config }: Run): GameSource {
  return { config, entries: entriesOf(db, id) };
}

/** Gives the same game the same number, whichever run, file or database it is in. */
export class GameKeys {
  readonly #db: Database;
  readonly #numberOfBot = new Map<string, number>();

  /** `db` knows which older hashes stand for which versions. */
  constructor(db: Database) {
    this.#db = db;
  }

  of({ config, entries }: GameSource, lacks = 0): (outcomes: Outcomes, game: number) => number {
    const renamed = sql<{ hash: string }>(this.#db, 'SELECT version AS hash FROM bots WHERE hash = ?');
    const bots = Int32Array.from(entries, (entry) => {
      const bot =
        lacks & LACKS.versions
          ? { hash: entry.label.normalize(), params: {} }
          : { ...entry, ...renamed.get(entry.hash) };
      const key = poolKey(config) + playerKey(bot, config.limits);
      if (!this.#numberOfBot.has(key)) this.#numberOfBot.set(key, this.#numberOfBot.size);
      return this.#numberOfBot.get(key) as number;
    });
    // The round counts because, on a small board, different rounds often have equal games.
    return (outcomes, game) =>
      (gameKey(outcomes, game, bots) % 2 ** 52) + (lacks & LACKS.rounds ? 0 : outcomes.rounds[game]);
  }
}

/** How many copies there are of each key. */
class Copies {
  readonly #keys = new GameSet();
  readonly #counts: number[] = [];

  add(key: number): void {
    const number = this.#keys.numberOf(key);
    this.#counts[number] = (this.#counts[number] ?? 0) + 1;
  }

  /** Uses one up, if there is one. */
  take(key: number): boolean {
    return this.#keys.has(key) && this.#counts[this.#keys.numberOf(key)]-- > 0;
  }
}

/** Stored runs of one pool that lack the same things, with their games under each way of comparing them. */
interface Shelf {
  readonly runs: Run[];
  readonly copiesByLacks: Map<number, Copies>;
}

/** The games of some stored runs. Each stands for one arriving game, so that true repeats are all kept. */
export class KnownGames {
  readonly #db: Database;
  readonly #keys: GameKeys;
  /** By pool, and then by what the runs lack. */
  readonly #shelves = new Map<string, Map<number, Shelf>>();

  constructor(db: Database, runs: readonly Run[]) {
    this.#db = db;
    this.#keys = new GameKeys(db);
    for (const run of runs) {
      const [pool, lacks] = [poolKey(run.config), lacksOf(sourceOf(db, run))];
      const ofPool = this.#shelves.get(pool) ?? new Map<number, Shelf>();
      const shelf: Shelf = ofPool.get(lacks) ?? { runs: [], copiesByLacks: new Map() };
      shelf.runs.push(run);
      this.#shelves.set(pool, ofPool.set(lacks, shelf));
    }
  }

  /** The result is to be asked once about each game of `source`, and says whether it is stored. */
  testFor(source: GameSource): (outcomes: Outcomes, game: number) => boolean {
    const searches = Array.from(this.#shelves.get(poolKey(source.config)) ?? [], ([stored, shelf]) => {
      const lacks = stored | lacksOf(source);
      return { copies: this.#copiesOn(shelf, lacks), keyOf: this.#keys.of(source, lacks) };
    });
    return (outcomes, game) => searches.some(({ copies, keyOf }) => copies.take(keyOf(outcomes, game)));
  }

  #copiesOn({ runs, copiesByLacks }: Shelf, lacks: number): Copies {
    const known = copiesByLacks.get(lacks);
    if (known) return known;
    const copies = new Copies();
    for (const run of runs) {
      const keyOf = this.#keys.of(sourceOf(this.#db, run), lacks);
      for (const { outcomes } of chunksOf(this.#db, run))
        for (let game = 0; game < outcomes.games; game++) copies.add(keyOf(outcomes, game));
    }
    copiesByLacks.set(lacks, copies);
    return copies;
  }
}
