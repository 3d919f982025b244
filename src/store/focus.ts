// A pool with some bots left out, or with only some listed.
import { cached, groupBy } from '../base/maps.ts';
import { isFile } from '../files/files.ts';
import { formatName, versionless } from '../roster/names.ts';
import { toldApart } from '../roster/players.ts';
import { chunksOf } from './chunks.ts';
import { sql, type Database } from './database.ts';
import type { StoredPool } from './pools.ts';

/** Rating takes time in the cube of the bots, so beside the listed ones only so many others count. */
export const MAX_LINKING_BOTS = 200;

/** The games in which every seat passes the test. The bots keep their numbers. */
export function gamesAmong(db: Database, pool: StoredPool, isKept: (bot: number) => boolean): StoredPool {
  const runs = pool.runs.filter(({ id }) => {
    const bots = pool.botOfEntry.get(id) as Int32Array;
    return bots.filter(isKept).length >= Math.min(2, bots.length);
  });
  const isCounted = (bot: number): boolean => isKept(bot) && (pool.isCounted?.(bot) ?? true);
  return {
    ...pool,
    runs,
    isCounted,
    games: runs.reduce((games, run) => games + run.played, 0),
    *chunks() {
      for (const run of runs) {
        const botOfEntry = pool.botOfEntry.get(run.id) as Int32Array;
        const isWhole = botOfEntry.every(isCounted);
        for (const { outcomes: all } of chunksOf(db, run)) {
          const outcomes = isWhole ? all : all.select(all.gamesAmong((entry) => isCounted(botOfEntry[entry])));
          if (outcomes.games > 0) yield { run: run.id, botOfEntry, outcomes };
        }
      }
    },
  };
}

/**
 * The listed bots and those nearest to them, by who shared a run with whom and the latest runs first. Results have no
 * part in the choice, so intervals stay honest.
 */
function nearestTo(listed: Iterable<number>, { runs, botOfEntry, isCounted }: StoredPool): Set<number> {
  const tablesOf = new Map<number, Int32Array[]>();
  for (const { id } of runs.filter(({ played }) => played > 0).reverse()) {
    const bots = botOfEntry.get(id) as Int32Array;
    for (const bot of bots) cached(tablesOf, bot, () => []).push(bots);
  }
  const near = new Set(listed);
  const most = near.size + MAX_LINKING_BOTS;
  // The bots take turns to add a run, so that one that met thousands does not fill the set alone.
  const turns = [...near].map((bot) => ({ bot, at: 0 }));
  for (const { bot, at } of turns) {
    const table = tablesOf.get(bot)?.[at];
    if (!table || near.size >= most) continue;
    turns.push({ bot, at: at + 1 });
    for (const other of table) {
      if (near.has(other) || near.size >= most || isCounted?.(other) === false) continue;
      near.add(other);
      turns.push({ bot: other, at: 0 });
    }
  }
  return near;
}

/** Lists only the bots in `labels`, under those labels. */
export function focusedOn(db: Database, pool: StoredPool, labels: ReadonlyMap<number, string>): StoredPool {
  const listed = new Set(labels.values());
  const labelOf = (bot: number): string => {
    const { label } = pool.players[bot];
    return labels.get(bot) ?? (listed.has(label) ? `${label} (earlier)` : label);
  };
  const near = nearestTo(labels.keys(), pool);
  const others = [...pool.players.keys()].filter((bot) => !labels.has(bot) && (pool.isCounted?.(bot) ?? true)).length;
  const counted = near.size - labels.size;
  // If the limit was not reached, no games link the remaining bots to the listed ones, so none was left out.
  const unlisted = { counted, leftOut: counted < MAX_LINKING_BOTS ? 0 : others - counted };
  return {
    ...gamesAmong(db, pool, (bot) => near.has(bot)),
    listed,
    ...(counted > 0 && { unlisted }),
    bots: pool.bots.map((bot, at) => ({ ...bot, bot: labelOf(at) })),
    players: pool.players.map((player, at) => ({ ...player, label: labelOf(at) })),
  };
}

/** By hash, a text that sorts from old to new. What was played from its own file is newer than any git revision. */
function agesIn(db: Database): Map<string, string> {
  const rows = sql<[string, string]>(
    db,
    `SELECT hash, max(CASE
       WHEN path IS NULL THEN iif(source LIKE '%@%', '0', '1') || created
       ELSE iif(revision IS NULL, '1', '0') || seen END)
     FROM bots LEFT JOIN origins USING (hash) GROUP BY hash`,
  );
  return new Map(rows.raw().all());
}

/**
 * By hash, the files and commands that it was played from, each with an age as above. A built-in bot's place is its
 * name. A path that exists only in old revisions is left out, since it is the former name of a file that was moved.
 */
function placesIn(db: Database): Map<string, { place: string; age: string }[]> {
  const rows = sql<{ hash: string; place: string; age: string }>(
    db,
    `SELECT hash, path AS place, iif(revision IS NULL, '1', '0') || seen AS age FROM origins
     UNION ALL SELECT hash, name, '1' || created FROM bots WHERE code IS NOT NULL AND lower(source) = lower(name)`,
  ).all();
  const current = new Set(rows.filter(({ age }) => age.startsWith('1')).map(({ place }) => place));
  const existing = rows.filter(({ place }) => current.has(place) || isFile(place));
  return groupBy(existing, ({ hash }) => hash);
}

/**
 * Lists each bot's newest version, with every setting that it has played under. Files that declare the same name are
 * different bots. A version from no known place is listed only if it is the newest of its name.
 */
export function latestOf(db: Database, pool: StoredPool): StoredPool {
  const [ages, places] = [agesIn(db), placesIn(db)];
  const players = [...pool.players.entries()].filter(([bot]) => pool.isCounted?.(bot) ?? true);
  const newest = new Map<string, { age: string; version: string }>();
  for (const [, { name, hash, entries }] of players) {
    const [{ version }] = entries;
    for (const { place, age } of [{ place: null, age: ages.get(hash) as string }, ...(places.get(version) ?? [])]) {
      const key = JSON.stringify([name, place]);
      if (age >= (newest.get(key)?.age ?? '')) newest.set(key, { age, version });
    }
  }
  const versions = new Set(Array.from(newest.values(), ({ version }) => version));
  const latest = players.filter(([, { entries }]) => versions.has(entries[0].version));
  const named = toldApart(
    latest.map(([, player]) => ({ ...player, label: formatName(versionless(player.entries.at(-1)!)) })),
  );
  return focusedOn(db, pool, new Map(latest.map(([bot], at) => [bot, named[at].label])));
}
