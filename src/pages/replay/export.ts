import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { writeOutput } from '../../files/output.ts';
import type { GameRecord } from '../../match/record.ts';

type Render = (record: GameRecord, ply?: number) => Promise<string> | string;

// Loaded on demand: a replay as text needs none of them.
const FORMATS: Readonly<Record<string, Render | undefined>> = {
  '.html': async (record, ply) => (await import('./html.ts')).replayHtml(record, { ply }),
  '.svg': async (record, ply) => (await import('./svg.tsx')).positionSvg(record, ply ?? record.moves.length),
  '.json': (record) => `${JSON.stringify(record)}\n`,
};

function formatOf(out: string): Render | undefined {
  return FORMATS[extname(out).toLowerCase()];
}

/** Throws an InputError for a path that is neither a folder nor a file of a known kind. */
export function namesFolder(out: string): boolean {
  if (out.trim() === '') throw new InputError('--out needs a path.');
  if (/[\\/]$/.test(out) || extname(out) === '') return true;
  if (formatOf(out)) return false;
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory()) return true;
  throw new InputError(
    `--out takes a ${Object.keys(FORMATS).join(', ')} file, not "${extname(out)}". For a folder, write "${out}/".`,
  );
}

/** Returns the paths written, the one to open first. A file takes the first record. */
export async function exportReplays(out: string, records: readonly GameRecord[], ply?: number): Promise<string[]> {
  if (namesFolder(out)) return (await import('./folder.tsx')).writeReplayFolder(out, records);
  await writeOutput(out, await (formatOf(out) as Render)(records[0], ply));
  return [out];
}
