import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { isSource } from '../../roster/programs/sources.ts';

const POLL_MS = 500;
const NOT_WATCHED = ['**/{node_modules,target,build,dist,results,__pycache__}/**'];
const OF_A_BOT = /\.([cm]?[jt]sx?|ya?ml|json|bin|wasm|onnx|np[yz]|safetensors)$/i;

/** It changes with any file that a bot may be made of. Polling works alike on every system, and on shared folders. */
export function stateOfFolder(folder: string): string {
  const files = globSync('**', { cwd: folder, absolute: true, ignore: NOT_WATCHED }).filter(
    (file) => OF_A_BOT.test(file) || isSource(file),
  );
  return JSON.stringify(
    files.toSorted().map((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return [file, stats?.size, stats?.mtimeMs];
    }),
  );
}

/** Waits until the folder differs from `before` and has come to rest. False if the signal comes first. */
export async function changeIn(folder: string, before: string, signal: AbortSignal): Promise<boolean> {
  for (let last = before; !signal.aborted; await delay(POLL_MS)) {
    const now = stateOfFolder(folder);
    if (now !== before && now === last) return true;
    last = now;
  }
  return false;
}
