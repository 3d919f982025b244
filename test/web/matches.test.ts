import { renameSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { button, describeInBrowser, expectCount, expectSoon, expectStatus, field, shownMoves } from './browser.ts';
import { playMoves, setUp, size, TWO_PEOPLE, writePlayPage } from './table.ts';

const places = (page: Page) =>
  page
    .locator('aside > .actions:first-child button')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

describeInBrowser('no match is lost or misjudged', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy']));
  });

  test('leaving asks first, Cancel keeps what was chosen, and the address follows the game', async () => {
    const page = await open(url);
    await button(page, 'Trigony').click();
    await expectSoon(() => page.url()).toBe(`${url}#trigony`);
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'a1n');
    const asked: string[] = [];
    page.on('dialog', (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
    await page.getByRole('link', { name: 'Play' }).click({ noWaitAfter: true });
    await expectSoon(() => asked).toEqual(['beforeunload']);
    await setUp(page, size(3, 2));
    await button(page, 'Cancel').click();
    expect(await shownMoves(page)).toEqual(['a1n']);
    await button(page, 'Setup').click();
    expect(await field(page, 'Board width').inputValue()).toBe('3');
  });

  test('a double click passes once, an ended game keeps its buttons and the focus, and Back leaves its replay', async () => {
    const page = await open(`${url}#trigony`);
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'a1n');
    const before = await places(page);
    await button(page, 'Pass').dblclick();
    expect(await shownMoves(page)).toEqual(['a1n', 'pass']);
    await playMoves(page, 'pass');
    await expectSoon(() => page.locator(':focus').textContent()).toContain('draw');
    expect(await places(page)).toEqual(before);
    const numbered = await page.locator('.moves li').first().textContent();
    await button(page, 'Replay match').click();
    await button(page, 'End').waitFor();
    expect(await page.locator('.moves li', { hasText: 'a1n' }).textContent()).toBe(numbered);
    await page.goBack();
    await button(page, 'New match').click();
    expect(await page.locator('dialog').textContent()).toContain('unless you download its record');
    await button(page, 'Cancel').click();
    await Promise.all([page.waitForEvent('download'), button(page, 'Download record').click()]);
    await button(page, 'New match').click();
    await expectSoon(() => shownMoves(page)).toEqual([]);
  });

  test('code that cannot be fetched is a notice with a retry, and no result', async () => {
    const page = await open(url, { tolerated: /Failed to load resource/ });
    renameSync(inFolder('assets'), inFolder('away'));
    await playMoves(page, 'a1-a4');
    expect(await page.getByRole('alert').textContent()).toContain('could not be fetched');
    await expectStatus(page).toContain('Sapphire is waiting');
    renameSync(inFolder('away'), inFolder('assets'));
    await button(page, 'Try again').click();
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    await expectCount(page, '.forfeit').toBe(0);
  });

  test("two tabs keep each other's preferences", async () => {
    const one = await open(`${url}#trigony`);
    const other = await one.context().newPage();
    await other.goto(`${url}#trigony`);
    await field(one, 'Show options').uncheck();
    await expectSoon(() => field(other, 'Show options').isChecked()).toBe(false);
    await field(other, 'Show chains').uncheck();
    await expectCount(one, '[role=switch]:not(:checked)').toBe(2);
  });
});
