// What was last built in a folder. Stamps lie outside it, and losing one only costs another build.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { changedAmong, hashOfFile, sha256 } from '../hash.ts';
import type { ProgramCode } from '../types.ts';
import { filesIn, listFiles } from './files.ts';

interface Stamp {
  /** Of all that the build may have read. */
  readonly inputs: string;
  /** The hash of each file that the command names. */
  readonly outputs: Readonly<Record<string, string>>;
}

/** A path of this user's that stands for `key`. */
export function stampPath(key: unknown): string {
  const folder = join(tmpdir(), `triangle-arena-builds-${process.getuid?.() ?? ''}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, sha256(JSON.stringify(key)));
}

const pathOf = ({ folder, build, command, env }: ProgramCode): string => stampPath([folder, build, command, env]);

function stampOf(code: ProgramCode): Stamp | undefined {
  return isFile(pathOf(code)) ? (JSON.parse(readFileSync(pathOf(code), 'utf8') || 'null') as Stamp) : undefined;
}

export function isBuiltFrom(code: ProgramCode, inputs: string): boolean {
  const stamp = stampOf(code);
  return stamp?.inputs === inputs && changedAmong(stamp.outputs, code.folder).length === 0;
}

/** Without `inputs`, nothing counts as built. */
export function writeStamp(code: ProgramCode, inputs?: string): void {
  const files = inputs === undefined ? [] : filesIn(code.command, code.folder);
  const outputs = Object.fromEntries(files.map((file) => [file, hashOfFile(resolve(code.folder, file))]));
  writeFileSync(pathOf(code), JSON.stringify({ inputs, outputs }));
}

/** Another build may have put other code in its place. */
export function checkBuilt(code: ProgramCode): void {
  const changed = code.build ? changedAmong(stampOf(code)?.outputs ?? {}, code.folder) : [];
  if (changed.length === 0) return;
  throw new InputError(
    `In "${code.folder}", ${listFiles(changed)} has changed since it was built. Two programs must not build the same file.`,
  );
}
