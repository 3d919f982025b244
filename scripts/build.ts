import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { build as buildKeepingConsts } from 'rolldown';
import { buildWeb } from './build-web.ts';

rmSync('dist', { recursive: true, force: true });

// Splitting keeps what a command imports on demand out of the start-up of all the others.
await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/library/index.ts',
    commands: 'src/cli/commands.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  alias: { 'triangle-arena': './src/sdk/index.ts', 'better-sqlite3': './src/files/sqlite.ts' },
  logLevel: 'warning',
});

// These run in browsers too, and import nothing but each other.
const portable = { bundle: true, format: 'esm', platform: 'neutral', target: 'es2022', logLevel: 'warning' } as const;
await build({
  ...portable,
  entryPoints: ['src/embed/index.ts'],
  outfile: 'dist/sdk.js',
  mainFields: ['module', 'main'],
});
await build({
  ...portable,
  entryPoints: { bots: 'bots/lib/index.ts', opponents: 'src/embed/opponents.ts' },
  outdir: 'dist',
  loader: { '.wasm': 'binary', '.bin': 'binary' },
  alias: { 'triangle-arena': 'triangle-arena/sdk' },
  external: ['triangle-arena/sdk'],
});

// One file each, which starts soonest. esbuild would turn top-level `const` into `var`, and slow the rules by 15%.
const THREADS = {
  host: 'tournament/threads/host-main',
  worker: 'tournament/threads/worker',
  lone: 'roster/running/lone-main',
  sweep: 'analysis/sweep/thread-main',
};
for (const [name, input] of Object.entries(THREADS)) {
  await buildKeepingConsts({
    input: `src/${input}.ts`,
    output: { file: `dist/${name}.js` },
    platform: 'node',
    resolve: { alias: { 'triangle-arena': resolve('src/sdk/index.ts') } },
    transform: { target: 'node20' },
  });
}

await buildWeb();

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
