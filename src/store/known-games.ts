// The one definition of "the same game", which import and merge share: the same moves and forfeits, in the same round,
// by the same bots under the same limits in the same seats. What either side does not state is not compared.
import { cached, groupBy } from '../base/maps.ts';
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

/** The flags for what a source does not state. Without versions, bots are compared by their labels. */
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
      return cached(this.#numberOfBot, key, () => this.#numberOfBot.size);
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

/** The games of some stored runs. Each stands for one arriving game, so that true repeats are all kept. */
export class KnownGames {
  readonly #db: Database;
  readonly #keys: GameKeys;
  /** By pool, and then by what they lack. */
  readonly #runs = new Map<string, Map<number, Run[]>>();
  /** By pool, what the runs lack, and what is left out of the comparison. */
  readonly #copies = new Map<string, Copies>();

  constructor(db: Database, runs: readonly Run[]) {
    this.#db = db;
    this.#keys = new GameKeys(db);
    for (const [pool, ofPool] of groupBy(runs, ({ config }) => poolKey(config))) {
      const byLacks = groupBy(ofPool, (run) => lacksOf(sourceOf(db, run)));
      this.#runs.set(pool, byLacks);
    }
  }

  /** The result is to be asked once about each game of `source`, and says whether it is stored. */
  testFor(source: GameSource): (outcomes: Outcomes, game: number) => boolean {
    const pool = poolKey(source.config);
    const searches = Array.from(this.#runs.get(pool) ?? [], ([stored, runs]) => {
      const lacks = stored | lacksOf(source);
      const copies = cached(this.#copies, [pool, stored, lacks].join(), () => this.#copiesIn(runs, lacks));
      return { copies, keyOf: this.#keys.of(source, lacks) };
    });
    return (outcomes, game) => searches.some(({ copies, keyOf }) => copies.take(keyOf(outcomes, game)));
  }

  #copiesIn(runs: readonly Run[], lacks: number): Copies {
    const copies = new Copies();
    for (const run of runs) {
      const keyOf = this.#keys.of(sourceOf(this.#db, run), lacks);
      for (const { outcomes } of chunksOf(this.#db, run))
        for (let game = 0; game < outcomes.games; game++) copies.add(keyOf(outcomes, game));
    }
    return copies;
  }
}
