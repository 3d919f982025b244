// Every output appears whole or not at all: it is written as a draft on the same disk, and then renamed.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf, OperationError } from '../base/errors.ts';
import { isFolder, refuseDatabase } from './files.ts';
import { removeScratch, scratchFolder } from './scratch.ts';

/** Pieces are written as they come, so the whole need not fit in memory. */
export type Content = string | Iterable<string> | AsyncIterable<string | Uint8Array>;
type Output = readonly [path: string, content: Content];

/** Where /dev/stdout and its like lead. The shell has opened those, and may be appending to a file. */
const OPEN_FILES = /^\/(dev|proc\/\d+)\/fd$/;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const INTERRUPTED = 130;

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

/** The file that a path leads to through any links, which may not exist yet. Undefined for a pipe or a device. */
function fileBehind(path: string): string | undefined {
  const isStream = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const folder = isFolder(dirname(path)) ? realpathSync.native(dirname(path)) : dirname(path);
  if (isStream || OPEN_FILES.test(folder)) return undefined;
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? fileBehind(resolve(folder, readlinkSync(path))) : resolve(folder, basename(path));
}

/** Returns `fileBehind`. Throws an InputError if writing is bound to fail, so that long work is not begun in vain. */
export function checkWritable(path: string): string | undefined {
  refuseDatabase(path);
  try {
    if (isFolder(path) || /(^|[\\/])$/.test(path)) throw new Error('it is a folder');
    if (!isFolder(nearestExisting(dirname(path)))) throw new Error('its folder is a file');
    if (existsSync(path)) accessSync(path, constants.W_OK);
    const file = fileBehind(path);
    if (file !== undefined) accessSync(nearestExisting(dirname(file)), constants.W_OK);
    return file;
  } catch (error) {
    throw new InputError(`Cannot write "${path}": ${messageOf(error)}.`);
  }
}

/** A hidden folder on the disk that `path` is on. */
export function draftFolderFor(path: string): string {
  return scratchFolder('draft', nearestExisting(dirname(path)));
}

function copyPermissions(file: string, draft: string): void {
  const old = statSync(file, { throwIfNoEntry: false });
  if (!old) return;
  // Only root may give a file away.
  if (process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
  chmodSync(draft, old.mode);
}

/**
 * Replaces no file before all are written, and makes folders where they are missing. A pipe or a device gets its content
 * as it comes.
 */
export async function writeFiles(outputs: Iterable<Output> | AsyncIterable<Output>): Promise<void> {
  const draftFolders = new Map<string, string>();
  const drafts = new Map<string, string>();
  // A signal that nobody handles would end the process without removing the drafts.
  const unhandled = STOP_SIGNALS.filter((signal) => process.listenerCount(signal) === 0);
  const stop = (): never => process.exit(INTERRUPTED);
  const draftOf = (file: string): string => {
    if (drafts.size === 0) for (const signal of unhandled) process.on(signal, stop);
    const folder = draftFolders.get(dirname(file)) ?? draftFolderFor(file);
    draftFolders.set(dirname(file), folder);
    drafts.set(file, join(folder, basename(file)));
    return join(folder, basename(file));
  };
  try {
    for await (const [path, content] of outputs) {
      const file = checkWritable(path);
      const writing =
        file === undefined
          ? writeFile(path, content, { flag: 'a' })
          : writeFile(draftOf(file), content, { flush: true });
      await writing.catch((error: NodeJS.ErrnoException) => {
        throw error.syscall ? new OperationError(`Cannot write "${path}": ${error.message}.`) : error;
      });
    }
    for (const [file, draft] of drafts) {
      mkdirSync(dirname(file), { recursive: true });
      copyPermissions(file, draft);
    }
    for (const [file, draft] of drafts) renameSync(draft, file);
  } finally {
    for (const folder of draftFolders.values()) removeScratch(folder);
    for (const signal of unhandled) process.off(signal, stop);
  }
}

export function writeOutput(path: string, content: Content): Promise<void> {
  return writeFiles([[path, content]]);
}

/** Removes what writing to `path` would replace. A link to it stays. */
export function removeOutput(path: string): void {
  const file = checkWritable(path);
  if (file !== undefined) rmSync(file, { force: true });
}
