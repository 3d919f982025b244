// The native reference programs.
import { join } from 'node:path';
import { start, succeeded } from '../lib/arena.ts';
import type { BenchContext } from './figures.ts';

export function referencePath({ yardstick }: BenchContext, game: string): string {
  if (yardstick === undefined) throw new Error('This needs --yardstick DIR, the folder of the reference programs.');
  return join(yardstick, game);
}

/** Uniform playouts a second. */
export async function referencePlayouts(context: BenchContext, game: string, count: number): Promise<number> {
  const { stdout } = await succeeded(start(referencePath(context, game), ['playouts', `${count}`]));
  return (JSON.parse(stdout) as { perSecond: number }).perSecond;
}
