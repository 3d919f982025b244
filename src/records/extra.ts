// The fields of a record that the arena does not know. They may be private, so only an export shows them.
import { attempt, InputError } from '../base/errors.ts';
import type { GameRecord } from '../match/record.ts';
import { sql, type Database } from '../store/database.ts';
import { listRuns, type RunFilter } from '../store/runs.ts';

export const MAX_EXTRA_FIELDS = 200;
/** A sorted export adds these, which belong to that list and not to the game. */
const DROPPED = new Set(['upset', 'figure']);

export interface Extra {
  readonly names: readonly string[];
  readonly json: string;
}

/** Under this key, the reader of CSV gives the columns that are no part of the record. */
export const OTHER_COLUMNS = Symbol('other columns');

/** An app's own `id` that is text, or a column named like a field of records, is kept as `originalId` or the like. */
export function splitFields(value: unknown, knownFields: object): [known: unknown, extra?: Extra] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [value];
  const { id, [OTHER_COLUMNS]: columns = [] } = value as { id?: unknown; [OTHER_COLUMNS]?: [string, string][] };
  const isKnown = (name: string): boolean => Object.hasOwn(knownFields, name);
  const record = typeof id === 'string' ? { ...value, id: null } : value;
  const fields = [
    ...(typeof id === 'string' ? [['id', id]] : []),
    ...columns,
    ...Object.entries(value).filter(([name]) => !isKnown(name) && !DROPPED.has(name)),
  ].map(([name, field]): [string, unknown] => [
    isKnown(name) ? `original${name[0].toUpperCase()}${name.slice(1)}` : name,
    field,
  ]);
  if (fields.length === 0) return [record];
  const json = attempt(() => JSON.stringify(Object.fromEntries(fields)));
  if (json === undefined) throw new InputError('A field is nested thousands of levels deep.');
  return [record, { names: fields.map(([name]) => name), json }];
}

/** For games with consecutive ids. */
export function saveExtraFields(db: Database, firstId: number, jsons: readonly (string | undefined)[]): void {
  const update = sql(db, 'UPDATE games SET extra = ? WHERE id = ?');
  for (const [game, json] of jsons.entries()) if (json !== undefined) update.run(json, firstId + game);
}

export function extraFieldsIn(db: Database, filter: RunFilter): string[] {
  return [...new Set(listRuns(db, filter).flatMap(({ config }) => config.extraFields ?? []))];
}

export function* withExtraFields(db: Database, records: Iterable<GameRecord>): Generator<GameRecord> {
  const runs = new Set(listRuns(db).flatMap(({ id, config }) => (config.extraFields ? [id] : [])));
  const select = sql<string | null>(db, 'SELECT extra FROM games WHERE id = ?').pluck();
  for (const record of records) {
    const json = runs.has(record.run) && select.get(record.id);
    yield json ? { ...record, ...(JSON.parse(json) as object) } : record;
  }
}
