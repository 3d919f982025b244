// The players of some runs: entries with the same code, parameters and limits are one, under its latest label.
import { cached, groupBy } from '../base/maps.ts';
import { entryOf } from '../match/batch.ts';
import { formatName, versionless } from '../roster/names.ts';
import { playerKey, toldApart, type LimitedEntry } from '../roster/players.ts';
import type { Database } from './database.ts';
import { overran } from './overruns.ts';
import { entriesOf, oldestFirst, type Run, type StoredEntry } from './runs.ts';

export interface RatedPlayer extends LimitedEntry {
  readonly name: string;
  /** The latest of its runs. */
  readonly run: number;
  /** From the oldest run to the latest. */
  readonly entries: readonly StoredEntry[];
}

export interface RatedPlayers {
  readonly players: readonly RatedPlayer[];
  /** For each run's id, the player behind each of its entries. */
  readonly playerOfEntry: ReadonlyMap<number, Int32Array>;
}

/** What an entry is, and how it was written, which is empty for its bot's bare name. */
function identify(entry: StoredEntry, run: Run): { bot: string; given: string } {
  const { base, params } = versionless(entry);
  const given = base === entry.name && !params ? '' : formatName({ base, params });
  return { bot: playerKey({ ...entry, hash: entry.version }, run.config.limits) + overran(entry, run), given };
}

/**
 * By run, a key for each entry. A label that tells a bot from itself, as in `level3 level3:name=copy`, is a player of
 * its own in every run. Entries that only a number or a version tells apart are matched in the order of their labels.
 */
function keysOf(runs: readonly Run[], entriesByRun: readonly StoredEntry[][]): string[][] {
  const identities = runs.map((run, at) => entriesByRun[at].map((entry) => identify(entry, run)));
  const apart = new Set<string>();
  for (const entries of identities) {
    const firstNames = new Map<string, string>();
    for (const { bot, given } of entries) {
      const first = cached(firstNames, bot, () => given);
      if (first !== given) apart.add(bot + first).add(bot + given);
    }
  }
  return identities.map((entries, at) => {
    const keys = entries.map(({ bot, given }) => (apart.has(bot + given) ? bot + given : bot));
    const labels = entriesByRun[at].map(({ label }) => label);
    const copies = new Map<string, number>();
    for (const entry of [...keys.keys()].sort((one, other) => (labels[one] < labels[other] ? -1 : 1))) {
      const copy = copies.get(keys[entry]) ?? 0;
      copies.set(keys[entry], copy + 1);
      keys[entry] = copy + keys[entry];
    }
    return keys;
  });
}

export function playersOf(db: Database, given: readonly Run[]): RatedPlayers {
  const runs = oldestFirst(given);
  const entriesByRun = runs.map(({ id }) => entriesOf(db, id));
  const keys = keysOf(runs, entriesByRun);
  const played = runs.flatMap((run, at) => entriesByRun[at].map((entry, nth) => ({ run, entry, key: keys[at][nth] })));
  const byPlayer = groupBy(played, ({ key }) => key);
  const players = Array.from(byPlayer.values(), (all) => {
    const { run, entry } = all[all.length - 1];
    const entries = all.map((each) => each.entry);
    return {
      ...entryOf(entry),
      name: entry.name,
      run: run.id,
      runLimits: run.config.limits,
      entries,
      overran: overran(entry, run),
    };
  });
  const numberOf = new Map(Array.from(byPlayer.keys(), (key, number) => [key, number]));
  const playerOfEntry = new Map(runs.map(({ id }, at) => [id, Int32Array.from(keys[at], (key) => numberOf.get(key)!)]));
  return { players: toldApart(players), playerOfEntry };
}
