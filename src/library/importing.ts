import { z } from 'zod';
import { DEFAULT_DB } from '../base/defaults.ts';
import { gamesForRecords } from '../options/pool.ts';
import { IMPORT_OPTIONS, type OptionsOf } from '../options/table.ts';
import { importFile, type ImportResult } from '../records/import.ts';
import { withOptions } from './options.ts';

export interface ImportOptions extends OptionsOf<typeof IMPORT_OPTIONS> {
  /** JSON Lines or CSV, perhaps gzipped. */
  readonly file: string;
  readonly db?: string;
}

/** What `arena import --json` does and prints. */
export async function importRecords(options: ImportOptions): Promise<ImportResult> {
  const use = ({ file, db = DEFAULT_DB }: ImportOptions): Promise<ImportResult> =>
    importFile(file, db, { ...options, games: gamesForRecords(options) });
  return withOptions(options, { ...IMPORT_OPTIONS, file: z.string(), db: z.string() }, use, ['file']);
}
