// Notices when a bot of a league's folder may have changed. Polling works alike on every system, and on shared folders.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { globSync } from 'tinyglobby';
import { messageOf, unlessRefused } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { bundleModule } from '../../roster/bundle.ts';
import { botFilesIn, MANIFEST } from '../../roster/folders.ts';
import { hashOfFile } from '../../roster/hash.ts';
import { readManifest } from '../../roster/programs/manifest.ts';
import { loadVersion } from '../../store/bots.ts';
import type { Database } from '../../store/database.ts';
import { entriesOf } from '../../store/runs.ts';

const LEAST_PAUSE_MS = 500;
/** Each look bundles every module, so the pause after it is so many times as long. */
const PAUSE_PER_LOOK = 4;
const NOT_WATCHED = ['**/{node_modules,target,build,dist,results,__pycache__}/**'];
/** No hash covers these while a bot fails to load for want of them, or while git ignores them. */
const DATA_FILES = '**/*.{json,bin,wasm,onnx,npy,npz,safetensors}';

/** Its hash, as far as that is known without running it. */
async function identityOf(bot: string): Promise<string> {
  if (!isFile(bot)) return 'missing';
  if (!MANIFEST.test(bot)) return (await bundleModule(bot)).hash;
  const { readCode, ...manifest } = readManifest(bot);
  return JSON.stringify([manifest, readCode().hash]);
}

export class FolderWatch {
  readonly #folder: string;
  /** By bot, by data file and by input. */
  #seen = new Map<string, string>();
  /** The files that modules have read. All are kept, since a module that a file has broken cannot name that file again. */
  readonly #inputs = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Takes the folder as it is now for what the next pass plays. */
  async begin(): Promise<void> {
    this.#seen = await this.#look();
  }

  /** Adds the files that the members of that pass read, as they were then. */
  addInputs(db: Database, run: number): void {
    for (const { hash } of entriesOf(db, run)) {
      const { code } = loadVersion(db, hash, run);
      for (const [file, content] of Object.entries((code.kind === 'module' && code.inputs?.files) || {})) {
        this.#inputs.add(file);
        this.#seen.set(`input ${file}`, content);
      }
    }
  }

  /** Waits until something differs and has come to rest. False if the signal comes first. */
  async change(signal: AbortSignal): Promise<boolean> {
    for (let last = this.#seen; !signal.aborted;) {
      const start = performance.now();
      const now = await this.#look();
      if (!isDeepStrictEqual(now, this.#seen) && isDeepStrictEqual(now, last)) return true;
      last = now;
      const pause = Math.max(LEAST_PAUSE_MS, PAUSE_PER_LOOK * (performance.now() - start));
      await Promise.allSettled([delay(pause, undefined, { signal })]);
    }
    return false;
  }

  async #look(): Promise<Map<string, string>> {
    const state = new Map<string, string>();
    for (const bot of botFilesIn(this.#folder))
      state.set(`bot ${bot}`, await unlessRefused(() => identityOf(bot), messageOf));
    for (const file of globSync(DATA_FILES, { cwd: this.#folder, ignore: NOT_WATCHED })) {
      const stats = statSync(resolve(this.#folder, file), { throwIfNoEntry: false });
      state.set(`data ${file}`, `${stats?.size} ${stats?.mtimeMs}`);
    }
    for (const file of this.#inputs) state.set(`input ${file}`, isFile(file) ? hashOfFile(file) : 'missing');
    return state;
  }
}
