import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { build as buildKeepingConsts } from 'rolldown';
import { buildWeb } from './build-web.ts';

rmSync('dist', { recursive: true, force: true });

// Splitting keeps what a command imports on demand out of the start-up of all the others.
await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/library/index.ts',
    host: 'src/tournament/threads/host-main.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  alias: { 'triangle-arena': './src/sdk/index.ts' },
  logLevel: 'warning',
});

// Every move passes through this file. esbuild turns top-level `const` into `var`, which makes the rules 15% slower.
await buildKeepingConsts({
  input: 'src/tournament/threads/worker.ts',
  output: { file: 'dist/worker.js' },
  platform: 'node',
  external: ['piscina'],
  transform: { target: 'node20' },
});

await buildWeb();

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
