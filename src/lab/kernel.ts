import { readFileSync } from 'node:fs';
import { Kernel } from '../../bots/lib/kernel.ts';
import { packagePath } from '../paths.ts';

/** A search kernel of the caller's own, for work outside a game. */
export function openKernel(): Promise<Kernel> {
  return Kernel.load(
    readFileSync(packagePath('bots/lib/kernel.wasm')),
    readFileSync(packagePath('bots/lib/duel-weights.bin')),
  );
}
