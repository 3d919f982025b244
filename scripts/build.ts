import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { build } from 'esbuild';
import { build as buildKeepingConsts, type Plugin } from 'rolldown';
import { COACH } from '../src/pages/opponents.ts';
import { TRICK_BOT } from '../src/procedures/probe/tricks.ts';
import { builtinNames } from '../src/roster/builtins.ts';
import { prebuild } from '../src/roster/prebuilt.ts';
import { buildWeb } from './build-web.ts';

const FOR_NODE = {
  platform: 'node',
  resolve: { alias: { 'triangle-arena': resolve('src/sdk/index.ts') } },
  transform: { target: 'node20' },
} as const;

/** Every run loads these small packages, and finding them would take Node longer than running them. */
const INLINED = [
  '@jridgewell',
  'cli-table3',
  'commander',
  'csv-stringify',
  'fastest-levenshtein',
  'import-meta-resolve',
  'shell-quote',
  'string-width',
];

function isLeftInstalled(id: string, importer = ''): boolean {
  // cli-table3 would ask for it only to colour a table.
  if (id.startsWith('@colors/')) return true;
  const isPackage = /^[@a-z]/.test(id) && !isAbsolute(id) && !/^(src|scripts|triangle-arena)\b/.test(id);
  return isPackage && !INLINED.includes(id.split('/')[0]) && !importer.includes('node_modules');
}

/** cli-table3 measures with `widthOf`, which spares plain text a large pattern for emoji that is slow to compile. */
const QUICK_WIDTHS: Plugin = {
  name: 'quick-widths',
  resolveId: (id, importer) => (id === 'string-width' && importer?.includes('cli-table3') ? '\0width' : null),
  load: (id) =>
    id === '\0width' ? `module.exports = require(${JSON.stringify(resolve('src/text/terminal.ts'))}).widthOf;` : null,
};

/** Of Node's modules that are slow to load and that few threads need, the functions in use. */
const LATE: Record<string, string> = { 'node:crypto': 'createHash', 'node:child_process': 'spawnSync' };

/** Loads each of them at its first call. */
const LATE_MODULES: Plugin = {
  name: 'late-modules',
  resolveId: (id, _importer, { kind }) => (id in LATE && kind === 'import-statement' ? `\0${id}` : null),
  load(id) {
    const name = LATE[id.slice(1)];
    return name ? `export const ${name} = (...given) => require('${id.slice(1)}').${name}(...given);` : null;
  },
};

rmSync('dist', { recursive: true, force: true });

// Splitting keeps what a command imports on demand out of the start-up of all the others. Each file costs Node about a
// millisecond, so all that a run needs is one.
await buildKeepingConsts({
  input: {
    cli: 'src/cli/main.ts',
    index: 'src/library/index.ts',
    dispatch: 'src/cli/dispatch.ts',
    'in-process': 'scripts/in-process.ts',
  },
  output: {
    dir: 'dist',
    codeSplitting: {
      groups: [
        { name: 'first', test: /host.fork\.ts$/, priority: 3 },
        { name: 'start', test: /src.cli.dispatch\.ts$/, priority: 2 },
        { name: 'core', test: /src.cli.commands.run\.ts$/, priority: 1 },
      ],
    },
  },
  preserveEntrySignatures: 'allow-extension',
  external: isLeftInstalled,
  plugins: [QUICK_WIDTHS],
  ...FOR_NODE,
});

// These run in browsers too, and import nothing but each other.
const portable = { bundle: true, format: 'esm', platform: 'neutral', target: 'es2022', logLevel: 'warning' } as const;
await build({
  ...portable,
  entryPoints: { sdk: 'src/embed/index.ts', opponents: 'src/embed/opponents.ts' },
  outdir: 'dist',
  mainFields: ['module', 'main'],
});
await build({
  ...portable,
  entryPoints: { bots: 'bots/lib/index.ts' },
  outdir: 'dist',
  loader: { '.wasm': 'binary', '.bin': 'binary' },
  alias: { 'triangle-arena': 'triangle-arena/sdk' },
  external: ['triangle-arena/sdk'],
});

// One file each, which starts soonest. esbuild would turn top-level `const` into `var`, and slow the rules by 15%.
const THREADS = {
  host: 'running/host/main',
  thread: 'running/thread/main',
  'module-thread': 'running/modules/module-thread-main',
  analysis: 'analysis/tasks',
};
for (const [name, input] of Object.entries(THREADS)) {
  await buildKeepingConsts({
    input: `src/${input}.ts`,
    // Node starts CommonJS sooner: to import one of its own modules, it loads all that the module offers on demand.
    output: { file: `dist/${name}.cjs`, format: 'cjs', strict: true, exports: 'named' },
    plugins: [LATE_MODULES],
    moduleTypes: { '.wasm': 'binary', '.bin': 'binary' },
    // It starts its threads from a file beside its own.
    external: ['piscina'],
    ...FOR_NODE,
  });
}

await buildWeb();
await Promise.all([...builtinNames(), COACH, TRICK_BOT].map(prebuild));

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
