import weights from './duel-weights.bin';
import { Kernel } from './kernel.ts';
import wasm from './kernel.wasm';

/** This module instance's kernel, once `setup` has run. */
export let kernel: Kernel;

export async function setup(): Promise<void> {
  kernel = await Kernel.load(wasm, weights);
}
