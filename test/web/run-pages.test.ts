import { copyFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nap, Sandbox, sandbox, until } from '../support/arena.ts';
import { skilledBot } from '../support/bots.ts';
import { commitAll } from '../support/git.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  field,
  HOSTILE_NAME,
  overflowsSideways,
  PHONE,
  smallestText,
  wholeParts,
} from './browser.ts';
import { QUICK_UPDATES, serve } from './server.ts';

/** The rows of the `number`th table in a command's Markdown. */
function printedTable(markdown: string, number = 0) {
  const table = markdown.split('\n\n').filter((block) => block.startsWith('|'))[number];
  const cellsOf = (line: string) =>
    line
      .slice(2, -2)
      .split(' | ')
      .map((cell) => cell.replaceAll(/\\(.)/g, '$1'));
  return table.trim().split('\n').slice(2).map(cellsOf);
}

const shownTable = (page: Page, table: string) =>
  page
    .locator(`${table} tbody tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => (cell.querySelector('b') ?? cell).textContent)),
    );

describeInBrowser('a page for each run', (open) => {
  const box = new Sandbox();
  const url = (file: string) => pathToFileURL(box.path(`site/${file}.html`)).href;
  const printed: Record<string, string> = {};
  const pageOf: Record<string, string> = {};
  beforeAll(async () => {
    const fields = 'params: { care: { default: 0.5, min: 0, max: 1 } },';
    const choose = 'if (rng.float() < params.care) return state.legalMoves()[0];';
    copyFileSync(box.path(box.bot('dial', `${choose} log(1);`, { fields })), box.path('old.ts'));
    box.bot('dial', choose, { fields });
    const check = {
      name: HOSTILE_NAME,
      kind: 'strength',
      bot: './dial.ts',
      opponent: 'greedy',
      score: '90%',
      games: 20,
    };
    box.write('regress.yaml', JSON.stringify({ checks: [check] }));
    const commands = {
      run: 'run greedy ./dial.ts ./old.ts random --games 120 --details',
      tune: 'tune ./dial.ts --games 80 --test-games 20',
      calibrate: 'calibrate --skip-probe random greedy --check --games 40',
      regress: 'regress',
    };
    for (const [kind, command] of Object.entries(commands)) {
      printed[kind] = await box.ok(`${command} --seed 1 --output markdown`, kind === 'regress' ? 1 : 0);
    }
    for (const { id, kind, parent } of (await box.json('runs')).runs)
      if (parent === null) pageOf[kind] = url(`run-${id}`);
    await box.ok('report --out site');
  });
  afterAll(() => box.remove());

  test("a tournament's tables are the terminal's, cell by cell, and its specs enter its bots", async () => {
    const page = await open(pageOf.run);
    expect(await shownTable(page, '.ratings')).toEqual(printedTable(printed.run));
    expect(printed.run).toMatch(/dial@[\da-f]{8}/);
    const scores = (await shownTable(page, '.heat')).map((row) =>
      row.slice(1).map((cell) => cell.replace('%', '') || '-'),
    );
    expect(scores).toEqual(printedTable(printed.run, 1).map((row) => row.slice(2)));
    expect(await shownTable(page, '.seats')).toEqual(printedTable(printed.run, 3));
    await box.ok(['check', ...(await page.locator('.specs code').allTextContents()).slice(1, 2)]);
    await page.goto(url('index'));
    expect(await shownTable(page, '.ratings')).toEqual(printedTable(await box.ok('ratings --output markdown')));
    await page.goto(url('runs'));
    const runs = printedTable(await box.ok('runs --output markdown')).filter((row) => !row[1].startsWith('step'));
    expect(await shownTable(page, '.runs')).toEqual(runs.toReversed());
  });

  test('a tuning, a calibration and a suite show their printed results, and fit a phone', async () => {
    const page = await open(url('index'), PHONE);
    for (const kind of ['tune', 'calibrate', 'regress']) {
      await page.goto(pageOf[kind]);
      expect(await shownTable(page, '.printed')).toEqual(printedTable(printed[kind]));
      expect([await overflowsSideways(page), (await smallestText(page)) >= 11], kind).toEqual([false, true]);
      await expectCount(page, '.games a').toBe(5);
    }
    await expectCount(page, 'img').toBe(0);
    await expectCount(page, '.printed tr.fail').toBe(1);
    await page.getByRole('link', { name: 'Replay 1' }).tap();
    await button(page, 'End').waitFor();
    await page.goto(pageOf.tune);
    expect(printed.tune).toContain(`    ${await page.locator('.printed pre').textContent()}`);
  });

  test('a history is drawn, a league is shown as it stood, and the list of runs says what each came to', async () => {
    const own = sandbox();
    own.write('.gitignore', 'results');
    for (const [subject, skill] of Object.entries({ Start: 1, Ruin: 0.3 })) {
      skilledBot(own, 'bot', skill);
      commitAll(own.folder, subject);
    }
    await own.ok('history ./bot.ts --games 40 --seed 1');
    for (const name of ['one', 'two']) own.write(`league/${name}.ts`, own.read(own.bot(name)));
    own.write('league/three.ts', 'export default {');
    const first = await own.json('league league --games 8 --seed 1');
    own.write('league/three.ts', own.read(own.bot('three')));
    const second = await own.json('league league --games 8 --seed 1');
    await own.ok('report --out site');
    const at = (file: string) => pathToFileURL(own.path(`site/${file}.html`)).href;

    const page = await open(at('run-1'), PHONE);
    expect(await page.locator('.history tr.fail th').textContent()).toBe('Ruin drop');
    expect([await page.locator('.history .interval').count(), await page.locator('pre').count()]).toEqual([2, 0]);
    await page.goto(at(`run-${first.run}`));
    const games = (await shownTable(page, '.ratings')).map(([, bot, , , count]) => [bot, Number(count)]);
    expect(games).toEqual(first.pools[0].ratings.map((each) => [each.bot, each.games]));
    expect(await page.locator('.ratings tbody [data-title=Losses]').first().isVisible()).toBe(true);
    await expectCount(page, '.forfeit').toBe(1);
    await page.goto(at('index'));
    expect(await page.locator('[id^=league] header').allTextContents()).toEqual([
      expect.stringContaining(`as of run ${second.run}`),
    ]);
    await page.getByRole('link', { name: '3 runs' }).tap();
    await page.waitForURL(/runs/);
    expect((await shownTable(page, '.runs')).map((row) => row.at(-1))).toEqual(['finished', '1 broken', '1 drop']);
    expect(await box.ok('runs')).toContain('gain');
  });

  test('a stopped run shows what it has, and a database without games says how to get some', async () => {
    const own = sandbox();
    const check = { kind: 'strength', opponent: 'random', score: '60%' };
    const checks = [
      { ...check, bot: 'greedy', games: 20 },
      { ...check, bot: own.bot('slow', nap(20)), games: 10_000 },
    ];
    own.write('regress.yaml', JSON.stringify({ checks }));
    for (const [command, sign] of [
      ['regress', 'Check 2 of 2'],
      ['diff ./slow.ts random', 'a step of run'],
    ]) {
      const { child, output, finished } = own.start(`${command} --workers 1 --db own.db`);
      await until(() => output.stderr.includes(sign));
      child.kill('SIGINT');
      await finished;
    }
    await own.ok('report --out site --db own.db');
    const diff = (await own.json('runs --db own.db')).runs.find(({ kind }) => kind === 'diff').id;
    expect(own.read(`site/run-${diff}.html`)).toContain('It has no result yet');
    expect(own.read('site/run-1.html')).toMatch(/arena resume 1 --db own\.db.*Stopped: of 2 checks, 1 passed/s);
    await own.ok(`delete --run 1 --run ${diff} --yes --db own.db`);
    await own.ok('report --out site --db own.db');
    for (const file of ['index', 'runs']) expect(own.read(`site/${file}.html`)).toContain('arena run greedy random');
  });

  test('with 27 bots, labels stay in sight and apart, and an update keeps scroll, selection, focus and page', async () => {
    const numbers = Array.from({ length: 27 }, (_, at) => String(at).padStart(2, '0'));
    const bots = numbers.map((number) => `random:name=alphabeta-with-transposition-table-variant-${number}`);
    await box.ok(['run', ...bots, ...'--games 108 --seed 1 --db many.db'.split(' ')]);
    const served = (await serve(box, '--db', 'many.db')).url;
    const page = await open(served, { ...PHONE, ...QUICK_UPDATES });
    expect((await wholeParts(page, '.heat')).toSorted()).toEqual(numbers);
    const table = page.getByRole('region', { name: 'Cross table' });
    await table.focus();
    await table.evaluate((scroller) => {
      scroller.scrollTo(300, 300);
      const name = document.querySelectorAll('.ratings tbody th')[10].firstChild!;
      getSelection()!.setBaseAndExtent(name, 0, name, name.nodeValue!.length);
    });
    const frame = (await table.boundingBox())!;
    expect(frame.height).toBeLessThan(800);
    expect((await table.locator('tbody th').nth(15).boundingBox())!.x).toBeGreaterThanOrEqual(frame.x);
    const ranks = await page
      .locator('[aria-label="Elo against time per move"] [aria-label=text] text')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const overlaps = ranks.filter((one, at) =>
      ranks.slice(0, at).some((other) => Math.hypot(one.x - other.x, one.y - other.y) < one.height),
    );
    expect([ranks.length > 0, overlaps]).toEqual([true, []]);
    const place = () =>
      table.evaluate((scroller) => [scroller.scrollLeft, String(getSelection()), scroller.matches(':focus')]);
    const before = await place();
    await box.ok('resume 1 --games 216 --db many.db');
    await expectSoon(() => page.locator('main > p').textContent()).toContain('216 games');
    expect(await place()).toEqual(before);
    expect(await page.locator('.ratings tbody th').nth(10).textContent()).not.toBe(before[1]);

    const newest = () => page.locator('.about b').first().textContent();
    const updated = async () => {
      // The first may have been asked for too early, and the third is once the second has been taken in.
      for (let answers = 0; answers < 3; answers++) await page.waitForResponse(/games/);
    };
    await page.goto(`${served}games.html`);
    await page.locator('.games a').first().focus();
    await box.ok('resume 1 --games 270 --db many.db');
    await updated();
    expect(await page.locator(':focus b').first().textContent()).toBe('Game 216');
    await page.goto(`${served}games.html?page=2`);
    await box.ok('resume 1 --games 324 --db many.db');
    await updated();
    expect(await newest()).toBe('Game 245');
    await page.getByRole('link', { name: 'Next' }).tap();
    await expectSoon(newest).toBe('Game 220');

    await page.goto(`${served}games.html`);
    await field(page, 'Rules').fill('players=3');
    await button(page, 'Filter').click();
    await expectSoon(() => page.locator('#total').textContent()).toBe('No stored games match.');
    await page.goBack();
    await expectSoon(() => field(page, 'Rules').inputValue()).toBe('');
    expect(await newest()).toBe('Game 324');
  });
});
