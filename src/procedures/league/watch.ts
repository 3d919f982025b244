import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { bundleWithFiles } from '../../roster/bundle.ts';
import { botFilesIn, danglingLinksIn, MANIFEST } from '../../roster/folders.ts';
import { filesOf } from '../../roster/programs/files.ts';
import { isSource } from '../../roster/programs/sources.ts';

const POLL_MS = 500;
const NOT_WATCHED = ['**/{node_modules,target,build,dist,results,__pycache__}/**'];
const OF_A_BOT = /\.([cm]?[jt]sx?|ya?ml|json|bin|wasm|onnx|np[yz]|safetensors)$/i;

/** Of a bot that does not compile, only the files at fault are known. */
async function partsOf(bot: string): Promise<string[]> {
  if (!isFile(bot)) return [];
  try {
    if (!MANIFEST.test(bot)) return (await bundleWithFiles(bot)).files;
    const code = (await import('../../roster/programs/manifest.ts')).readManifest(bot).readCode();
    return filesOf(code).map((file) => resolve(code.folder, file));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return Array.from(error.message.matchAll(/^\s*(.+?):\d+:\d+/gm), ([, file]) => resolve(file));
  }
}

/** The files that a folder's bots are made of, wherever they lie. */
export async function partsOfBots(folder: string): Promise<string[]> {
  const parts = await Promise.all(botFilesIn(folder).map(partsOf));
  return parts.flat().filter((file) => !/[\\/]node_modules[\\/]/.test(file));
}

/** It changes with any file that a bot may be made of. Polling works alike on every system, and on shared folders. */
export function stateOfFolder(folder: string, parts: Iterable<string>): string {
  const files = globSync('**', { cwd: folder, absolute: true, ignore: NOT_WATCHED }).filter(
    (file) => OF_A_BOT.test(file) || isSource(file),
  );
  return JSON.stringify(
    [...files, ...parts, ...danglingLinksIn(folder).map((link) => resolve(folder, link))].toSorted().map((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return [file, stats?.size, stats?.mtimeMs];
    }),
  );
}

/** Waits until the folder differs from `before` and has come to rest. False if the signal comes first. */
export async function changeIn(
  folder: string,
  parts: Iterable<string>,
  before: string,
  signal: AbortSignal,
): Promise<boolean> {
  for (let last = before; !signal.aborted; await delay(POLL_MS)) {
    const now = stateOfFolder(folder, parts);
    if (now !== before && now === last) return true;
    last = now;
  }
  return false;
}
