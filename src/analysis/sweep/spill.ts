// The folder of a sweep that needs the disk: for blocks that do not fit in memory, and for all of them after a stop.
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf, OperationError } from '../../base/errors.ts';

export interface Stopped {
  /** So many blocks are done. */
  readonly done: number;
  readonly answers: readonly number[];
}

export interface SpillFile {
  readonly descriptor: number;
  /** As the user named it. */
  readonly folder: string;
}

const NO_ROOM = new Set<string | undefined>(['ENOSPC', 'EDQUOT', 'EFBIG']);

/** Runs `action` on files in the folder, and says what its failure means. */
export function inFolder<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (NO_ROOM.has(code)) {
      throw new OperationError(
        `The disk of "${folder}" has no more room (${code}), and the sweep is lost. ` +
          'Make room there, or have "arena solve" use another disk with --spill.',
      );
    }
    if (syscall === 'read' || syscall === 'write') {
      throw new OperationError(`The disk of "${folder}" failed: ${messageOf(error)}`);
    }
    throw new InputError(`The sweep cannot use the folder "${folder}": ${messageOf(error)}`);
  }
}

export function freeBytesAt(folder: string): number {
  if (!existsSync(folder)) return freeBytesAt(dirname(resolve(folder)));
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** A running sweep works in a folder with a unique name, so that two sweeps of one position never share a file. */
export class Spill {
  readonly file: SpillFile;
  /** What the sweep that was stopped here had reached. */
  readonly stopped: Stopped | undefined;
  readonly #own: string;
  readonly #kept: string;
  #isOpen = true;

  /** `kept` is where a stopped sweep lies. */
  constructor(kept: string) {
    mkdirSync(dirname(kept), { recursive: true });
    this.#kept = kept;
    this.#own = mkdtempSync(join(dirname(kept), 'running-'));
    const isResumed = existsSync(kept);
    if (isResumed) renameSync(kept, this.#path(''));
    else mkdirSync(this.#path(''));
    this.stopped = isResumed ? (JSON.parse(readFileSync(this.#path('stopped.json'), 'utf8')) as Stopped) : undefined;
    this.file = { descriptor: openSync(this.#path('blocks'), isResumed ? 'r+' : 'w+'), folder: dirname(kept) };
  }

  /** Leaves the blocks for a later sweep. */
  keep(stopped: Stopped): void {
    if (existsSync(this.#kept)) return;
    writeFileSync(this.#path('stopped.json'), JSON.stringify(stopped));
    // Windows cannot move the folder of an open file.
    this.#closeFile();
    renameSync(this.#path(''), this.#kept);
  }

  /** Removes all that is not kept. */
  close(): void {
    this.#closeFile();
    rmSync(this.#own, { recursive: true });
  }

  #closeFile(): void {
    if (this.#isOpen) closeSync(this.file.descriptor);
    this.#isOpen = false;
  }

  #path(name: string): string {
    return join(this.#own, 'sweep', name);
  }
}
