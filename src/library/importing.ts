import { z } from 'zod';
import { DEFAULT_DB } from '../base/defaults.ts';
import { gamesForRecords } from '../options/pool.ts';
import { importFile, type ImportResult, type ImportSettings } from '../records/import.ts';
import { withOptions } from './options.ts';

export interface ImportOptions extends Pick<ImportSettings, 'force' | 'replace'> {
  /** JSON Lines or CSV, perhaps gzipped. */
  readonly file: string;
  readonly db?: string;
  /** The game module that the records are of, unless the database has it. */
  readonly game?: string;
}

/** What `arena import --json` does and prints. */
export async function importRecords(options: ImportOptions): Promise<ImportResult> {
  const shape = { file: z.string(), db: z.string(), game: z.string(), force: z.boolean(), replace: z.int() };
  const use = ({ file, db = DEFAULT_DB, force, replace }: ImportOptions): Promise<ImportResult> =>
    importFile(file, db, { games: gamesForRecords(options), force, replace });
  return withOptions(options, shape, use, { file: shape.file });
}
