// Which games `arena replay` shows: by id or by filter, from the database or from a file.
import { InputError } from '../base/errors.ts';
import type { GameId } from '../games/index.ts';
import { withMoves, type GameRecord } from '../match/record.ts';
import { gamesForRecords, type GameOptions } from '../options/pool.ts';
import { withDatabase } from '../store/database.ts';
import { recordReader } from '../store/records.ts';
import { findRecords, type GameFilter } from '../store/search.ts';
import { narrows } from './filters.ts';
import { warn } from './output.ts';

export interface Selection {
  readonly file?: string;
  readonly ids: readonly number[];
}

/** Reads `[FILE] ID...`, where ids may also be apart by commas. */
export function parseSelection(words: readonly string[]): Selection {
  const file = words[0] === '-' || /[./\\]\D/.test(words[0] ?? '') ? words[0] : undefined;
  const texts = words.slice(file === undefined ? 0 : 1).flatMap((word) => word.split(/[\s,]+/).filter(Boolean));
  const stranger = texts.find((text) => !/^\d{1,15}$/.test(text));
  if (stranger !== undefined) {
    throw new InputError(
      `"${stranger}" is no game id. Give ids as "arena games" lists them, after a .jsonl file if any.`,
    );
  }
  return { file, ids: [...new Set(texts.map(Number))] };
}

async function fromFile(
  file: string,
  ids: readonly number[],
  offset: number,
  limit: number,
  games: readonly GameId[],
): Promise<GameRecord[]> {
  const { readRecordFile } = await import('../records/read.ts');
  const found: GameRecord[] = [];
  const missing = new Set(ids);
  let position = 0;
  for await (const { record } of readRecordFile(file, games)) {
    if (ids.length > 0 ? missing.delete(record.id) : position++ >= offset) found.push(record);
    if (found.length === (ids.length || limit)) break;
  }
  if (missing.size > 0) throw new InputError(`"${file}" holds no game ${[...missing].join(', ')}.`);
  return found;
}

/** Never empty. Without ids it takes the first `usual` games unless the filter has a limit, and says if there are more. */
export async function selectRecords(
  { file, ids }: Selection,
  filter: GameFilter,
  options: GameOptions & { readonly db: string },
  usual: number,
): Promise<GameRecord[]> {
  // With a file, --game only says where its game is.
  const searched = file === undefined ? filter : { ...filter, game: undefined, gameHash: undefined };
  if (narrows(searched) && (file !== undefined || ids.length > 0)) {
    throw new InputError('Filters search the database. Give either them, or ids or a file.');
  }
  const { offset = 0, limit = usual } = filter;
  const found = await (file === undefined
    ? withDatabase(options.db, (db) =>
        ids.length > 0 ? ids.map(recordReader(db)) : [...findRecords(db, { ...filter, limit: limit + 1 })],
      )
    : fromFile(file, ids, offset, limit + 1, gamesForRecords(options)));
  if (ids.length > 0) return found.map(withMoves);
  if (found.length === 0 || limit === 0)
    throw new InputError(file === undefined ? 'No stored games match.' : `"${file}" holds no such game.`);
  if (found.length > limit && filter.limit === undefined) {
    warn(`There are more games than the first ${limit === 1 ? 'one' : limit}. Choose with ids, --offset or --limit.`);
  }
  return found.slice(0, limit).map(withMoves);
}
