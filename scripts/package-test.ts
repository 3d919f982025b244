// Installs the package in an empty folder, from `npm pack` or from a git URL, and uses it as a user would.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Argument, Command, Option } from 'commander';
import { packagePath } from '../src/files/package.ts';
import { freePort, scratchFolder, start, succeeded } from './lib/arena.ts';
import { tryEmbedding } from './lib/embedding.ts';

/** Unlike npm, Yarn takes the newest version in each range even if that needs a newer Node, and then refuses it. */
const MANAGERS: Record<string, string[]> = {
  yarn: ['yarn@1', 'add', '--ignore-scripts', '--cache-folder', '.cache'],
  pnpm: ['pnpm@10', 'add'],
};

const command = new Command('npm run package-test --')
  .addArgument(new Argument('[source]', 'git installs the last commit').choices(['pack', 'git']).default('pack'))
  .option('--as-built', "take this clone's build and its compiled SQLite, which saves a minute on Node 20")
  .addOption(
    new Option('--with <manager>', 'install with this, and follow what the arena then says').choices(
      Object.keys(MANAGERS),
    ),
  )
  .parse();
const { asBuilt = false, with: manager } = command.opts<{ asBuilt?: boolean; with?: string }>();
const [source] = command.processedArgs as string[];
const WITHOUT_SCRIPTS = asBuilt ? ['--ignore-scripts'] : [];
const folder = scratchFolder();
const bin = join(folder, 'node_modules/.bin/arena');
const run = async (file: string, ...args: string[]): Promise<string> =>
  (await succeeded(start(file, args, folder))).stdout;

const LIBRARY_USER = `
import { newState, rateResults, readGames, readRatings, resolvePool, resume, runTournament, sprtOfCounts } from 'triangle-arena';
const { run } = await runTournament({ bots: ['./mine.ts', 'greedy'], games: 20, db: 'library.db' });
const { kind, result } = await resume({ run, games: 40, db: 'library.db' });
if (kind !== 'run') throw new Error(kind);
const { games, pools } = result;
const [stored] = await readRatings({ db: 'library.db' });
const plain = rateResults(resolvePool('duel'), [...readGames({ db: 'library.db' })]);
const { llr } = sprtOfCounts([3, 10, 20, 14, 5], { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05, model: 'logistic' });
const elos = new Set([pools[0], stored, plain].map(({ ratings }) => ratings[0].elo));
console.log(games, elos.size, newState('trigony').passMove, llr.toFixed(3));
`;

async function specOfPackage(): Promise<string> {
  if (source === 'git') return `git+${pathToFileURL(packagePath('')).href}`;
  await succeeded(start('npm', ['pack', '--pack-destination', folder, ...WITHOUT_SCRIPTS], packagePath('')));
  return `./${readdirSync(folder)[0]}`;
}

async function fetchPlayPage(): Promise<string> {
  const port = await freePort();
  const { child } = start(bin, ['serve', './mine.ts', '--port', `${port}`], folder);
  try {
    for (let attempt = 0; attempt < 300 && child.exitCode === null; attempt++) {
      const response = await fetch(`http://127.0.0.1:${port}/play.html`).catch(() => delay(100));
      if (response) return await response.text();
    }
    throw new Error('arena serve does not answer.');
  } finally {
    child.kill();
  }
}

// Where SQLite has to be compiled, its speed does not matter here, and the compiler's does.
Object.assign(process.env, { CFLAGS: '-O0', CXXFLAGS: '-O0' });
const spec = await specOfPackage();
writeFileSync(join(folder, 'package.json'), '{"private":true,"type":"module"}');
const COMPILED = 'node_modules/better-sqlite3/build';
if (manager) await run('npx', '--yes', ...MANAGERS[manager], spec);
else await run('npm', 'install', '--prefix', folder, spec, ...WITHOUT_SCRIPTS);
if (manager) {
  const { stderr } = await start(bin, ['run', 'greedy', 'random', '--games', '2', '--db', 'first.db'], folder).ended;
  const [, cure] = /^arena: SQLite is not built.* run: (.*)$/m.exec(stderr) ?? [];
  if (cure) await run('sh', '-c', cure);
} else if (asBuilt && existsSync(packagePath(COMPILED)))
  cpSync(packagePath(COMPILED), join(folder, COMPILED), { recursive: true });

await run(bin, 'new', 'mine');
assert.match(await run(bin, 'run', './mine.ts', 'mcts:playouts=20', '--games', '10'), /10 games[^]*mine/);
await run(bin, 'replay', '1', '--out', 'game.html');
assert.match(readFileSync(join(folder, 'game.html'), 'utf8'), /^<!doctype html>[^]*mine/i);
assert.match(await fetchPlayPage(), /id="app".*\bmine\b/);

if (manager) {
  console.log(`The command line works when installed with ${manager}.`);
  process.exit();
}

writeFileSync(join(folder, 'user.ts'), LIBRARY_USER);
await run(
  packagePath('node_modules/.bin/tsc'),
  '--strict',
  '--module',
  'nodenext',
  '--types',
  'node',
  'user.ts',
  'mine.ts',
);
assert.equal(await run(process.execPath, 'user.js'), '40 1 100 0.348\n');
await tryEmbedding(folder, bin, run);
console.log(`The package works when installed from ${source === 'git' ? 'a git URL' : 'npm pack'}.`);
