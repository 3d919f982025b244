// The native reference programs, compiled from native/ when a benchmark first needs them.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packagePath } from '../../src/files/package.ts';
import { scratchFolder, start, succeeded } from '../lib/arena.ts';
import type { BenchContext } from './figures.ts';

const COMPILER = 'c++';
const FLAGS = ['-O3', '-march=native', '-std=c++20'];

const compiled = new Map<string, string>();

/** What this machine lacks to compile them, if anything. */
function missingHere(): string | undefined {
  const macros = spawnSync(COMPILER, [...FLAGS, '-dM', '-E', '-x', 'c++', '-'], { input: '', encoding: 'utf8' });
  if (macros.error) return `a C++ compiler, and "${COMPILER}" does not start (${macros.error.message})`;
  if (macros.status !== 0) return `a compiler that takes ${FLAGS.join(' ')} (${macros.stderr.trim()})`;
  const isFit = ['__x86_64__', '__BMI2__'].every((macro) => macros.stdout.includes(macro));
  return isFit ? undefined : 'an x86-64 processor with BMI2';
}

function compile(game: string): string {
  const missing = missingHere();
  if (missing) throw new Error(`The reference programs need ${missing}.`);
  const [source, program] = [packagePath(`scripts/bench/native/${game}.cpp`), join(scratchFolder(), game)];
  const { status, stderr } = spawnSync(COMPILER, [...FLAGS, source, '-o', program], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${source} does not compile:\n${stderr}`);
  return program;
}

export function hasReference({ yardstick }: BenchContext): boolean {
  return yardstick !== undefined || missingHere() === undefined;
}

export function referencePath({ yardstick }: BenchContext, game: string): string {
  if (yardstick !== undefined) return join(yardstick, game);
  if (!compiled.has(game)) compiled.set(game, compile(game));
  return compiled.get(game) as string;
}

/** Uniform playouts a second. */
export async function referencePlayouts(context: BenchContext, game: string, count: number): Promise<number> {
  const { stdout } = await succeeded(start(referencePath(context, game), ['playouts', `${count}`]));
  return (JSON.parse(stdout) as { perSecond: number }).perSecond;
}
