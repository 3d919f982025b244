// Flags that several commands share.
import { DEFAULT_DB } from '../base/defaults.ts';
import {
  GUARD_OPTIONS,
  LIMIT_OPTIONS,
  OPENING_OPTIONS,
  POOL_OPTIONS,
  POOLS_OPTIONS,
  SESSION_OPTIONS,
  START_OPTIONS,
} from '../options/table.ts';
import type { FlagsOf, FlagTable } from './define.ts';

/** The same flags with a change to each row. */
export function changed<const Table extends FlagTable>(table: Table, change: Partial<FlagTable[string]>): Table {
  return Object.fromEntries(Object.entries(table).map(([name, row]) => [name, { ...row, ...change }])) as Table;
}

export const DB_FLAG = { db: { kind: 'text', value: 'file', help: 'the database', default: DEFAULT_DB } } as const;
export const JSON_FLAGS = { ...DB_FLAG, json: { kind: 'switch', help: 'print JSON' } } as const;
export const OUTPUT_FLAGS = {
  ...JSON_FLAGS,
  output: {
    kind: 'text',
    value: 'format',
    choices: ['table', 'csv', 'markdown'],
    help: 'table, csv or markdown',
    default: 'table',
  },
} as const;
export type OutputFlags = FlagsOf<typeof OUTPUT_FLAGS>;

export const DETAILS_FLAG = {
  details: {
    kind: 'switch',
    help: 'add the cross table, likelihood of superiority, seat advantage and scores by seat',
  },
} as const;
export const MOVES_FLAG = {
  moves: { kind: 'text', value: 'list', help: 'the position, as the moves that lead to it', usual: 'none' },
} as const;

export const POOL_FLAGS = changed(POOL_OPTIONS, { group: 'Game' });
export const POOLS_FLAGS = changed(POOLS_OPTIONS, { group: 'Game' });
export const GUARD_FLAGS = changed(GUARD_OPTIONS, { group: 'Limits for each bot' });
export const LIMIT_FLAGS = changed({ ...LIMIT_OPTIONS, ...GUARD_OPTIONS }, { group: 'Limits for each bot' });

/** For every command that starts a run. */
export const PLAY_FLAGS = {
  ...START_OPTIONS,
  ...SESSION_OPTIONS,
  ...POOL_FLAGS,
  ...changed(OPENING_OPTIONS, { group: 'Game' }),
  ...LIMIT_FLAGS,
};
