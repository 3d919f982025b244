// An import makes runs of its own, so a merge does not know them for copies of the runs that they were exported from.
import { poolKey } from '../games/index.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { entriesOf, listRuns, type Run } from './runs.ts';

/** An imported run, and how many of its games a merge has left in the database twice. */
export interface DoubledRun {
  readonly run: number;
  readonly games: number;
  readonly doubled: number;
}

/** Of the games from `first` up to `end`. Bots go by their labels, since plain CSV has no more. */
function* keysOf(db: Database, run: Run, first: number, end: number): Generator<string> {
  if (first === end) return;
  const pool = poolKey(run.config);
  const labels = entriesOf(db, run.id).map(({ label }) => label);
  let index = 0;
  for (const { outcomes } of chunksOf(db, { ...run, played: end })) {
    const { games, seats, entries, rounds, fingerprints } = outcomes;
    for (let game = 0; game < games; game++) {
      if (index++ < first) continue;
      const table = Array.from(entries.subarray(game * seats, (game + 1) * seats), (entry) => labels[entry]);
      yield JSON.stringify([pool, rounds[game], fingerprints[game], table]);
    }
  }
}

function doubledAmong(db: Database, imports: readonly Run[], others: readonly Iterable<string>[]): DoubledRun[] {
  if (imports.length === 0) return [];
  const keys = imports.map((run) => [...keysOf(db, run, 0, run.played)]);
  const [wanted, found] = [new Set(keys.flat()), new Set<string>()];
  for (const run of others) for (const key of run) if (wanted.has(key)) found.add(key);
  return imports.flatMap(({ id, played, config }, at) => {
    const doubled = keys[at].filter((key) => found.has(key)).length;
    // Single results without moves are often equal by chance.
    return doubled >= (config.isUnchecked ? played : 1) ? [{ run: id, games: played, doubled }] : [];
  });
}

/** `before` are the runs as they were before the merge. */
export function doubledSince(db: Database, before: readonly Run[]): DoubledRun[] {
  const playedBefore = new Map(before.map(({ id, played }) => [id, played]));
  const now = listRuns(db);
  const isImport = ({ kind }: Run): boolean => kind === 'import';
  const newImports = now.filter((run) => isImport(run) && !playedBefore.has(run.id));
  return [
    ...doubledAmong(
      db,
      before.filter(isImport),
      now.map((run) => keysOf(db, run, playedBefore.get(run.id) ?? 0, run.played)),
    ),
    ...doubledAmong(
      db,
      newImports,
      before.filter((run) => !isImport(run)).map((run) => keysOf(db, run, 0, run.played)),
    ),
  ];
}
