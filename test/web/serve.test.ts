import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { gamesPage } from '../../src/server/game-browser.tsx';
import { openDatabase } from '../../src/store/database.ts';
import { nap, sandbox } from '../support/arena.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  expectStatus,
  field,
  HOSTILE_NAME,
  overflowsSideways,
  PHONE,
  shownMoves,
} from './browser.ts';
import { QUICK_UPDATES, serve } from './server.ts';
import { playMoves, setUp } from './table.ts';

/** Unlike fetch, sends the path and the Host header as they are. */
async function ask(url: string, path: string, host = new URL(url).host) {
  const [response] = await once(get(url, { path, headers: { host } }), 'response');
  return { status: response.statusCode, body: await text(response) };
}

test('serve answers only to its own names, only with its own pages, and writes nothing', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 4 --workers 1');
  const before = readFileSync(box.path('results/arena.db'));
  const { url, child, finished } = await serve(box);
  for (const path of ['/', '/games.html', '/game-4.html', '/play.html', '/assets/app.js']) {
    expect((await ask(url, path, 'localhost:1')).status, path).toBe(200);
    for (const host of ['example.test', 'localhost.example.test'])
      expect((await ask(url, path, host)).status).toBe(403);
  }
  for (const path of ['/results/arena.db', '/assets/../../package.json', '/cli.js', '/assets/', '/game-5.html']) {
    expect((await ask(url, path)).status, path).toBe(404);
  }
  expect((await ask(url, '/games.html?page=two')).body).toContain('cannot be');
  expect((await ask(url, '/games.html?page=0')).body).toMatch(/Game 1\b/);
  expect((await ask(url, '/games.html?page=99')).body).toMatch(/Game 4.*Page 1 of 1/);
  const { port } = new URL(url);
  expect(await box.refused(`serve --port ${port}`)).toContain(`Port ${port} is already in use`);
  child.kill('SIGINT');
  expect((await finished).status).toBe(130);
  expect(readFileSync(box.path('results/arena.db')).equals(before)).toBe(true);
});

test('lists of games tell two versions of a bot apart, as the ratings do', async () => {
  const box = sandbox();
  for (const choose of ['', 'log(1);']) await box.ok(`run ${box.bot('mine', choose)} random --games 2`);
  const names = (await box.json('ratings')).pools[0].ratings.map(({ bot }) => bot).filter((bot) => bot !== 'random');
  const db = openDatabase(box.path('results/arena.db'), 'readonly');
  const lists = [gamesPage({ links: [], inline: false }, db, {}), await box.ok('games')];
  db.close();
  await box.ok('replay --bot random --out folder/');
  for (const list of [...lists, box.read('folder/index.html')])
    expect(new Set(list.match(/mine\S*(?= (<b>)?\d)/g))).toEqual(new Set(names));
});

test('serve refuses what a browser cannot run, and a file that is no database', async () => {
  const box = sandbox();
  const reader = box.bot('reader', 'log(cpus());', { top: "import { cpus } from 'node:os';" });
  expect(await box.refused(`serve ${reader} --port 0`)).toContain('imports "node:os"');
  const program = box.write('bot.mjs', 'process.stdin.resume();');
  expect(await box.refused(['serve', `exec:node ${program}`, '--port', '0'])).toContain('only modules run');
  expect(await box.refused(`serve --db ${reader} --port 0`)).toContain('not an arena database');
  expect(await box.refused('serve --port 65536')).toContain('--port must be');
});

describeInBrowser('arena serve', (open) => {
  test("plays the user's module with no database, and the download imports", async () => {
    const box = sandbox();
    const passer = box.bot('passer', 'if (params.shy) return state.passMove;', {
      fields: 'params: { shy: { default: false } },',
    });
    const { url } = await serve(box, `${passer}:shy=true,name=${HOSTILE_NAME}`);
    const page = await open(`${url}play.html#trigony`);
    await setUp(page, { 'Board width': '2', 'Board height': '1' });
    for (const [turn, move] of ['a1n', 'a1s'].entries()) {
      await playMoves(page, move);
      await expectSoon(() => shownMoves(page)).toHaveLength(2 * turn + 2);
    }
    await playMoves(page, 'pass');
    await expectStatus(page).toContain('Ruby wins 4 to 0');
    expect(existsSync(box.path('results'))).toBe(false);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download record').click()]);
    await download.saveAs(box.path(download.suggestedFilename()));
    await box.ok('import trigony-match.jsonl');
    expect(await box.records()).toMatchObject([
      {
        rules: { width: 2, height: 1 },
        seats: ['Person', HOSTILE_NAME],
        moves: ['a1n', 'pass', 'a1s', 'pass', 'pass'],
        scores: [4, 0],
      },
    ]);
  });

  test('follows a test from before its database exists, until it is stopped or the server is gone', async () => {
    const box = sandbox();
    const server = await serve(box);
    const page = await open(server.url, { ...QUICK_UPDATES, tolerated: /Failed to load resource/ });
    const expectText = () => expectSoon(() => page.locator('body').textContent());
    await expectText().toContain('no games yet');
    const run = box.start(`sprt ${box.bot('slow', nap(5))} random --elo1 1 --workers 1`);
    const stored = () => page.evaluate(() => document.querySelector('progress')?.value ?? 0);
    await expectSoon(stored).toBeGreaterThan(0);
    await expectSoon(stored).toBeGreaterThan(await stored());
    await page.goto(`${server.url}run-1.html`);
    expect(await page.locator('.verdict').textContent()).toBe('No verdict yet.');
    run.child.kill('SIGINT');
    await expectText().toContain('It was stopped. To go on: arena resume 1');
    await expectCount(page, 'progress').toBe(0);
    box.start('resume 1 --workers 1');
    await expectText().toContain('It is running.');
    server.child.kill('SIGKILL');
    await expectText().toContain('The server does not answer');
    await expectText().not.toMatch(/in progress|running/);
  });

  test('browses games by page and filter, and opens their replays', async () => {
    const box = sandbox();
    await box.ok(['run', 'greedy', `random:name=${HOSTILE_NAME}`, ...'--games 60 --seed 1 --workers 1'.split(' ')]);
    const page = await open(`${(await serve(box)).url}games.html`, PHONE);
    const listed = () => page.locator('.about b').allTextContents();
    await field(page, 'Bot').fill(HOSTILE_NAME);
    await field(page, 'Most margin').fill('-24');
    await page.getByLabel("The bot's result").selectOption('loss');
    await button(page, 'Filter').tap();
    const { games } = await box.json(['games', '--bot', HOSTILE_NAME, ...'--result loss --max-margin -24'.split(' ')]);
    games.reverse();
    const titles = games.map(({ id }) => `Game ${id}`);
    expect(titles.length).toBeLessThan(60);
    await page.waitForURL(/maxMargin=-24/);
    expect(await listed()).toEqual(titles.slice(0, 25));
    expect(await page.locator('#total').textContent()).toBe(`${titles.length} games, the newest first.`);
    await page.getByRole('link', { name: 'Next' }).tap();
    await page.waitForURL(/page=2/);
    expect(await listed()).toEqual(titles.slice(25, 50));
    expect(await overflowsSideways(page)).toBe(false);
    await expectCount(page, 'img').toBe(0);
    await page.locator('.games a').first().tap();
    await button(page, 'End').waitFor();
    expect(await shownMoves(page)).toEqual(games[25].moves);
    await page.goBack();
    await field(page, 'Bot').fill('gredy');
    await button(page, 'Filter').tap();
    expect(await page.getByRole('alert').textContent()).toContain('Did you mean "greedy"?');
  });
});
