// The players of some runs: entries with the same code, parameters and limits are one, under its latest label.
import { entryOf } from '../match/batch.ts';
import { playerKey, toldApart, type LimitedEntry } from '../roster/players.ts';
import type { Limits } from '../sdk/bot.ts';
import type { Database } from './database.ts';
import { entriesOf, type Run, type StoredEntry } from './runs.ts';

export interface Player extends LimitedEntry {
  readonly name: string;
  /** The latest of its runs. */
  readonly run: number;
  /** From the oldest run to the latest. */
  readonly entries: readonly StoredEntry[];
}

export interface Players {
  readonly players: readonly Player[];
  /** For each run's id, the player behind each of its entries. */
  readonly playerOfEntry: ReadonlyMap<number, Int32Array>;
}

/** A bot that is entered twice in a run stays two players, matched with other runs' by the order of their labels. */
function keysOf(entries: readonly StoredEntry[], limits: Limits): string[] {
  const copies = new Map<string, number>();
  const keys = entries.map((entry) => playerKey({ ...entry, hash: entry.version }, limits));
  for (const entry of [...entries.keys()].toSorted((one, other) =>
    entries[one].label < entries[other].label ? -1 : 1,
  )) {
    const copy = copies.get(keys[entry]) ?? 0;
    copies.set(keys[entry], copy + 1);
    keys[entry] += copy;
  }
  return keys;
}

export function playersOf(db: Database, runs: readonly Run[]): Players {
  const members: { run: Run; entries: StoredEntry[] }[] = [];
  const memberOfKey = new Map<string, number>();
  const playerOfEntry = new Map<number, Int32Array>();
  for (const run of runs) {
    const entries = entriesOf(db, run.id);
    const numbers = keysOf(entries, run.config.limits).map((key, entry) => {
      const member = memberOfKey.get(key) ?? members.push({ run, entries: [] }) - 1;
      memberOfKey.set(key, member);
      members[member].run = run;
      members[member].entries.push(entries[entry]);
      return member;
    });
    playerOfEntry.set(run.id, Int32Array.from(numbers));
  }
  const latest = members.map(({ run, entries }) => {
    const entry = entries[entries.length - 1];
    return { ...entryOf(entry), name: entry.name, run: run.id, runLimits: run.config.limits, entries };
  });
  return { players: toldApart(latest), playerOfEntry };
}
