import { createRequire } from 'node:module';
import type * as Esbuild from 'esbuild';

/** Loaded at its first use, since a command with only built-in bots has none. */
export function esbuild(): typeof Esbuild {
  return createRequire(import.meta.url)('esbuild') as typeof Esbuild;
}
