import { copyFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Sandbox } from '../support/arena.ts';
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
} from './browser.ts';
import { serve } from './server.ts';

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
      calibrate: 'calibrate random greedy --check --games 40',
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
    await page.getByRole('link', { name: 'Replay 1' }).tap();
    await button(page, 'End').waitFor();
    await page.goto(pageOf.tune);
    expect(printed.tune).toContain(`    ${await page.locator('.printed pre').textContent()}`);
  });

  test('with 30 bots, labels stay in sight and apart, and an update keeps scroll, selection and focus', async () => {
    const bots = Array.from({ length: 30 }, (_, at) => `random:name=a-bot-with-a-very-long-name-indeed-${at}`);
    await box.ok(['run', ...bots, ...'--games 870 --seed 1 --db many.db'.split(' ')]);
    const served = (await serve(box, '--db', 'many.db')).url;
    const page = await open(served);
    const table = page.getByRole('region', { name: 'Cross table' });
    await table.focus();
    await table.evaluate((scroller) => {
      scroller.scrollTo(300, 300);
      getSelection()!.selectAllChildren(document.querySelector('h2')!);
    });
    const frame = (await table.boundingBox())!;
    expect(frame.height).toBeLessThan(800);
    expect((await table.locator('tbody th').nth(15).boundingBox())!.x).toBeGreaterThanOrEqual(frame.x);
    const numbers = await page
      .locator('[aria-label="Elo against time per move"] [aria-label=text] text')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const overlaps = numbers.filter((one, at) =>
      numbers.slice(0, at).some((other) => Math.hypot(one.x - other.x, one.y - other.y) < one.height),
    );
    expect([numbers.length > 0, overlaps]).toEqual([true, []]);
    const place = () =>
      table.evaluate((scroller) => [scroller.scrollLeft, String(getSelection()), scroller.matches(':focus')]);
    const before = await place();
    await box.ok('resume 1 --games 1740 --db many.db');
    await expectSoon(() => page.locator('main > p').textContent()).toContain('1,740 games');
    expect(await place()).toEqual(before);

    await page.goto(`${served}games.html`);
    await field(page, 'Rules').fill('players=3');
    await button(page, 'Filter').click();
    await expectSoon(() => page.locator('#total').textContent()).toBe('No stored games match.');
    await page.goBack();
    await expectSoon(() => field(page, 'Rules').inputValue()).toBe('');
    expect(await page.locator('.about b').first().textContent()).toBe('Game 1740');
  });
});
