// The second half of the package test: a bot of one's own becomes named levels, which play in a Vite app.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { chromium, type Page } from 'playwright-core';
import { build, preview } from 'vite';
import { packagePath } from '../../src/files/package.ts';
import type { GameRecord } from '../../src/match/record.ts';

export type Run = (file: string, ...args: string[]) => Promise<string>;

const SEED = '5';

const FILES = {
  'own.ts': `import { defineBot } from 'triangle-arena';
    import bytes from './own.bin';
    import words from './own.txt';
    export default defineBot({
      name: words.trim(),
      params: { strength: { default: 1, min: 0, max: 1 } },
      create: ({ params, rng }) => ({
        async choose(state) {
          const moves = rng.shuffle(state.legalMoves());
          if (rng.float() >= params.strength) return moves[bytes.length - 1];
          return moves.reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));
        },
      }),
    });`,
  'own.bin': 'x',
  'own.txt': 'own\n',
  'app/worker.ts': `import { newState } from 'triangle-arena';
    import { level7 } from 'triangle-arena/bots';
    import { createPlayer } from 'triangle-arena/sdk';
    void createPlayer(level7, { game: newState('duel').game, seed: ${SEED} })
      .then((player) => player.chooseMove(['a1-a4']))
      .then((move) => postMessage(move));`,
  'app/workers.ts': `import { createPlayer } from './opponents.js';
    const workers = [new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), new Worker('/by-esbuild.js')];
    const moves = workers.map((worker) => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))));
    // @ts-expect-error The labels are part of the types.
    await createPlayer({ bot: 'impossible' }).catch(() => {});
    document.body.innerHTML = '<output>' + (await Promise.all(moves)).join() + '</output>';`,
  'app/workers.html':
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./workers.ts"></script>',
};

/** Plays the recorded moves of seat 0 by clicks, with an undo on the way, and returns the game as the page shows it. */
async function playAlong(page: Page, { seats, moves }: GameRecord): Promise<string | null> {
  const click = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
  await page.getByLabel('Opponent').selectOption(seats[1]);
  await click(moves[2]);
  await click('Undo');
  for (let ply = 0; ply < moves.length; ply += 2) await click(moves[ply]);
  await page.getByText('The game is over').waitFor();
  return page.locator('#moves').textContent();
}

export async function tryEmbedding(folder: string, bin: string, run: Run): Promise<void> {
  const root = join(folder, 'app');
  const arena = (args: string): Promise<string> => run(bin, ...args.split(' '), '--db', 'embedding.db');
  cpSync(join(folder, 'node_modules/triangle-arena/examples/page'), root, { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  await arena('calibrate ./own.ts --names easy,medium,hard,expert --games 200 --passes 1 --seed 1');
  await arena('bundle results/ladder.json --out app/opponents.js');
  const match = `run random results/ladder.json:level=hard --games 2 --opening-plies 0 --seed ${SEED} --json`;
  const { run: id } = JSON.parse(await arena(match)) as { run: number };
  const record = JSON.parse((await arena(`export --run ${id} --limit 1`)).trim()) as GameRecord;
  const { move } = JSON.parse(await arena(`think level7 --moves a1-a4 --seed ${SEED} --json`)) as { move: string };

  const strictly = '--strict --noEmit --module preserve --target es2023 --types'.split(' ');
  await run(packagePath('node_modules/.bin/tsc'), ...strictly, '', 'app/worker.ts', 'app/workers.ts');
  await run(packagePath('node_modules/.bin/tsc'), ...strictly, 'node', 'own.ts');
  buildSync({ entryPoints: [join(root, 'worker.ts')], bundle: true, outfile: join(root, 'public/by-esbuild.js') });
  const input = ['index.html', 'workers.html'].map((page) => join(root, page));
  await build({ root, logLevel: 'warn', build: { rolldownOptions: { input } } });

  const server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
  const executablePath = process.env.ARENA_CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ baseURL: server.resolvedUrls?.local[0] });
    await page.goto(`/?seed=${SEED}`);
    assert.equal(await playAlong(page, record), record.moves.join(' '));
    await page.goto('/workers.html');
    assert.equal(await page.locator('output').textContent(), `${move},${move}`);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
