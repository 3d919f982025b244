import { renameSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { stateAfter } from '../../src/games/index.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { replayHtml } from '../../src/pages/replay/html.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  expectStatus,
  field,
  PHONE,
  shownMoves,
  wholeParts,
} from './browser.ts';
import { randomGame } from './games.ts';
import { NO_PAUSES, playMoves, post, setUp, size, TWO_PEOPLE, writePlayPage } from './table.ts';

const places = (page: Page) =>
  page
    .locator('aside > .actions:first-child button')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

describeInBrowser('no match is lost or misjudged', (open, inFolder) => {
  let url: string;
  const names = ['07', '12'].map((number) => `alphabeta-with-transposition-table-variant-${number}`);
  const record = randomGame('trigony', names, { rules: { width: 8, height: 8 } });
  const replayAt = (ply: number) => `${pathToFileURL(inFolder('replay.html')).href}#ply=${ply}`;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy']));
    writeFileSync(inFolder('replay.html'), await replayHtml(record));
  });

  test('leaving asks first, Cancel drops what was chosen, and the address follows the game', async () => {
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
    expect(await field(page, 'Board width').inputValue()).toBe('5');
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

  test('"Back to the match" takes one click, after a reload in a replay too', async () => {
    const page = await open(`${url}#trigony`);
    page.on('dialog', (dialog) => dialog.accept());
    for (const isReloaded of [false, true]) {
      await setUp(page, TWO_PEOPLE);
      await playMoves(page, 'pass pass');
      await button(page, 'Replay match').click();
      if (!isReloaded) await page.reload();
    }
    const wentBack = page.evaluate(() => new Promise((done) => addEventListener('popstate', () => setTimeout(done))));
    await button(page, 'Back to the match').click();
    await wentBack;
    await expectCount(page, '.play').toBe(1);
  });

  test('a stand-in is named for the whole match, although the mover must pass', async () => {
    const ply = record.moves.findIndex(
      (_, at) => stateAfter(record, record.moves.slice(0, at)).legalMoves().length === 1,
    );
    const page = await open(replayAt(ply), NO_PAUSES);
    await button(page, 'Play on from here').click();
    const notice = /This page cannot run alphabeta-\S+, so \w+ plays in its place/;
    await expectStatus(page).toContain('must pass');
    await expectStatus(page).toMatch(notice);
    await playMoves(page, 'pass');
    await expectSoon(async () => (await shownMoves(page)).length).toBeGreaterThan(ply + 1);
    await expectStatus(page).toMatch(notice);
  });

  test('after "Play on from here" a link asks first, and Back returns to the replay, with a question if moves are lost', async () => {
    const page = await open(replayAt(6));
    const asked: string[] = [];
    page.on('dialog', (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
    await button(page, 'Play on from here').click();
    await page.evaluate(() => location.assign('play.html'));
    await expectSoon(() => asked).toEqual(['beforeunload']);
    await page.goBack();
    await button(page, 'Play on from here').click();
    await playMoves(page, record.moves[6]);
    await page.goBack();
    await button(page, 'Cancel').click();
    expect((await shownMoves(page)).slice(0, 7)).toEqual(record.moves.slice(0, 7));
    await button(page, 'Back to the replay').click();
    await button(page, 'Replace').click();
    await expectSoon(() => field(page, 'Ply').inputValue()).toBe('6');
  });

  test('a zoomed board stays where it was put until the next move, and long names keep their ends', async () => {
    const page = await open(replayAt(6), PHONE);
    for (let step = 0; step < 3; step++) await button(page, 'Zoom in').tap();
    const frame = page.locator('.board-frame');
    const isMarkInSight = async () => {
      const [outer, mark] = [(await frame.boundingBox())!, (await page.locator('.last-move').boundingBox())!];
      return mark.x >= outer.x && mark.x + mark.width <= outer.x + outer.width;
    };
    await frame.evaluate((element) => element.scrollTo(0, 0));
    if (await isMarkInSight()) await frame.evaluate((element) => element.scrollTo(9999, 0));
    for (const label of ['Show options', 'Highlight last move', 'Highlight last move']) await field(page, label).tap();
    await page.getByRole('link', { name: 'Link to this ply' }).tap();
    expect(await isMarkInSight()).toBe(false);
    await button(page, 'Next move').tap();
    await expectSoon(isMarkInSight).toBe(true);
    expect(await wholeParts(page, '.who')).toEqual(['07', '12']);
  });

  test('on a phone the board stays put between two taps, and a hint comes into sight', async () => {
    const page = await open(url, { ...PHONE, viewport: { width: 360, height: 560 } });
    const board = () => page.locator('.board').boundingBox();
    const before = await board();
    for (const name of ['a1', 'b2']) await post(page, name).tap();
    await expectStatus(page).toContain('It now starts at b2');
    expect(await board()).toEqual(before);
    await page.evaluate(() => scrollTo(0, 9999));
    await button(page, 'Show a possible band').tap();
    await button(page, 'OK').tap();
    await expectStatus(page).toContain('Suggestion');
    for (const part of ['.advice', '.suggestion']) {
      const { y, height } = (await page.locator(part).boundingBox())!;
      expect([y >= 0, y + height <= 560], part).toEqual([true, true]);
    }
  });

  test('a double click on "Pass for me" answers for one person', async () => {
    const page = await open(`${url}#trigony`);
    await setUp(page, {
      ...size(1, 1),
      Players: '4',
      ...TWO_PEOPLE,
      'Emerald is played by': 'Person',
      'Topaz is played by': 'Person',
    });
    await playMoves(page, 'a1n a1e');
    await button(page, 'Pass for me from now on').dblclick();
    expect((await shownMoves(page)).slice(2)).toEqual(['pass']);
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
