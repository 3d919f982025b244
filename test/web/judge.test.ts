import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { replayHtml } from '../../src/pages/replay/html.ts';
import { sandbox } from '../support/arena.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  expectStatus,
  overflowsSideways,
  PHONE,
  shownMoves,
} from './browser.ts';
import { randomGame } from './games.ts';
import { playMoves, setUp, size, TWO_PEOPLE, writePlayPage } from './table.ts';

async function hintOf(page: Page) {
  await page.getByRole('button', { name: /^Show a possible/ }).click();
  await button(page, 'OK').click();
  await expectStatus(page).toContain('Suggestion');
  return /Suggestion: (\w+)/.exec((await page.getByRole('status').textContent())!)![1];
}

async function reviewOf(page: Page) {
  await button(page, 'Review my moves').click();
  await expectCount(page, 'dialog progress').toBe(0);
  return (await page.locator('dialog').textContent())!;
}

describeInBrowser('the judge in a page', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy', 'strongest']));
  });

  test("the terminal's link to a mistake opens before it, where the hint and the review agree", async () => {
    const box = sandbox();
    const timid = box.bot('timid', 'return 0;');
    const wise = box.bot('wise', 'return Math.max(0, (state.position.left % 4) - 1);');
    await box.ok(`run ${timid} ${wise} --game ${packagePath('examples/take-away.ts')} --games 2 --opening-plies 0`);
    const { id } = (await box.records()).find(({ seats }) => seats[0] === 'timid')!;
    const { stdout, stderr } = await box.run(`analyze ${id} --out game.html`);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('at ply 2,'),
      expect.stringContaining('game.html#ply=2'),
    ]);
    const address = pathToFileURL(box.path('game.html')).href;
    const page = await open(address);
    await expectStatus(page).toContain('ply 0: timid played 1. No move was better (proved)');
    await page.goto(`${address}#ply=2`);
    await expectStatus(page).toMatch(/ply 2: timid played 1\. This move lost the game.*Better was 3/);
    await button(page, 'Play on from here').click();
    expect(await hintOf(page)).toBe('3');
    await setUp(page, TWO_PEOPLE);
    // From 19 stones, each move leaves a multiple of four where one can.
    for (const move of '3 3 1 3 1 3 1 3 1'.split(' ')) await button(page, move).click();
    expect(await reviewOf(page)).toContain('Every move is proved to be a best one.');
  });

  test("an analysed replay's hint is the better move that it names", async () => {
    const record = randomGame('trigony', ['a', 'b']);
    const [move, best] = [record.moves[5], 'pass'];
    const moves = [{ ply: 5, seat: 1, move, best, loss: 3, margin: 0, proved: true }];
    writeFileSync(inFolder('judged.html'), await replayHtml(record, { analysis: { moves, losingPly: null } }));
    const page = await open(`${pathToFileURL(inFolder('judged.html')).href}#ply=5`);
    await button(page, 'Play on from here').click();
    expect(await hintOf(page)).toBe(best);
  });

  test('a review does not fault the hint, and does not praise what it could not prove', async () => {
    const page = await open(`${url}#trigony`);
    await setUp(page, { ...size(3, 3), ...TWO_PEOPLE });
    for (let ply = 0; ply < 3; ply++) await playMoves(page, await hintOf(page));
    await playMoves(page, 'pass pass');
    const review = await reviewOf(page);
    expect(review).not.toMatch(/Move [123]:|Well played|Every move/);
    expect(review).toMatch(/Move [45]: \w+ played pass/);
  });

  test('a review has coordinates and zoom, names its mark, and gives each lesson once', async () => {
    const page = await open(`${url}#trigony`, PHONE);
    await setUp(page, { ...size(7, 1), ...TWO_PEOPLE });
    await playMoves(page, 'd1n pass d1s pass d1e pass', 'tap');
    // A second press of Pass at once would count as a double tap.
    await button(page, 'Pass').press('Enter');
    await reviewOf(page);
    const lessons = await page.locator('.review figcaption').allTextContents();
    expect(lessons.filter((lesson) => lesson.includes('played pass'))).toHaveLength(1);
    const first = page.locator('.review').first();
    const better = await first.locator('.better').textContent();
    expect(await first.textContent()).toContain(`The gold mark is the better one, ${better}.`);
    expect([await first.locator('.letters').first().isVisible(), await overflowsSideways(page)]).toEqual([true, false]);
    const width = async () => (await first.locator('.suggestion').boundingBox())!.width;
    const whole = await width();
    await first.getByRole('button', { name: 'Zoom in' }).tap();
    await expectSoon(width).toBeGreaterThan(whole);
    await first.getByRole('button', { name: 'Show the move played' }).tap();
    await expectSoon(() => first.locator('.suggestion').count()).toBe(0);
    expect(await shownMoves(page)).toHaveLength(7);
  });
});
