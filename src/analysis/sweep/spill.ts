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

export interface Stopped {
  /** So many blocks are done. */
  readonly done: number;
  readonly answers: readonly number[];
}

export function freeBytesAt(folder: string): number {
  if (!existsSync(folder)) return freeBytesAt(dirname(resolve(folder)));
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** While it is in use it has a name of its own, so that two sweeps of one position never share a file. */
export class Spill {
  readonly file: number;
  /** What the sweep that was stopped here had reached. */
  readonly stopped: Stopped | undefined;
  readonly #own: string;
  readonly #kept: string;

  /** `kept` is where a stopped sweep lies. */
  constructor(kept: string) {
    mkdirSync(dirname(kept), { recursive: true });
    this.#kept = kept;
    this.#own = mkdtempSync(join(dirname(kept), 'running-'));
    const isResumed = existsSync(kept);
    if (isResumed) renameSync(kept, this.#path(''));
    else mkdirSync(this.#path(''));
    this.stopped = isResumed ? (JSON.parse(readFileSync(this.#path('stopped.json'), 'utf8')) as Stopped) : undefined;
    this.file = openSync(this.#path('blocks'), isResumed ? 'r+' : 'w+');
  }

  /** With `stopped`, it keeps the blocks for a later sweep. */
  close(stopped?: Stopped): void {
    closeSync(this.file);
    if (stopped && !existsSync(this.#kept)) {
      writeFileSync(this.#path('stopped.json'), JSON.stringify(stopped));
      renameSync(this.#path(''), this.#kept);
    }
    rmSync(this.#own, { recursive: true });
  }

  #path(name: string): string {
    return join(this.#own, 'sweep', name);
  }
}
