import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import {
  button,
  expectCount,
  describeInBrowser,
  expectSoon,
  field,
  focusedName,
  overflowsSideways,
  PHONE,
  shownMoves,
  shownScores,
  expectStatus,
} from './browser.ts';
import { NO_PAUSES, playMoves, playToTheEnd, post, setUp, TWO_PEOPLE, writePlayPage } from './table.ts';

const DUEL = resolvePool('duel');

async function pointAt(page: Page, name: string) {
  const { x, y, width, height } = (await post(page, name).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

async function moveMouse(page: Page, name: string) {
  const { x, y } = await pointAt(page, name);
  await page.mouse.move(x, y, { steps: 3 });
}

describeInBrowser('Triangle Duel at the board', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy', 'random']));
  });

  test('shows a dark hexagon, metal posts, pearl bands, and gems that differ in colour and symbol', async () => {
    const page = await open(url);
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'd2-d5 b2-e4 b3-e2 c2-c5 g1-g4 a2-d5');
    await expectCount(page, '.post[fill*=metal]').toBe(37);
    await expectCount(page, '.bands .band [stroke="#fffaf2"]').toBe(6);
    expect((await page.locator('polygon[fill*=plate]').getAttribute('points'))!.split(' ')).toHaveLength(6);
    const look = (owner: string) =>
      page
        .locator(`.gem[data-owner=${owner}]`)
        .first()
        .evaluate((gem) => [gem.firstElementChild!.getAttribute('fill'), gem.lastElementChild!.getAttribute('d')]);
    const [ruby, sapphire] = [await look('Ruby'), await look('Sapphire')];
    expect(ruby.filter((trait) => sapphire.includes(trait))).toEqual([]);
    await expectStatus(page).toContain('Sapphire played a2-d5 for 1 point.');
  });

  test('previews four posts during a drag, and plays the band on release', async () => {
    const page = await open(url);
    await setUp(page, TWO_PEOPLE);
    await moveMouse(page, 'd4');
    await page.mouse.down();
    await expectCount(page, '.target').toBe(6);
    await moveMouse(page, 'a1');
    await expectCount(page, '.preview[data-band=a1-d4] .ring').toBe(4);
    expect(await shownMoves(page)).toEqual([]);
    await page.mouse.up();
    await expectSoon(() => shownMoves(page)).toEqual(['a1-d4']);

    for (const [end, reason] of [
      ['c3', 'four posts in a straight line'],
      ['d4', 'adds no new edge'],
    ]) {
      await moveMouse(page, 'a1');
      await page.mouse.down();
      await moveMouse(page, end);
      await page.mouse.up();
      await expectStatus(page).toContain(reason);
    }
    expect(await shownMoves(page)).toEqual(['a1-d4']);
  });

  test('takes a finger drag and two taps; a second tap on the start, or Escape, cancels', async () => {
    const page = await open(url, PHONE);
    await setUp(page, TWO_PEOPLE);
    for (const cancel of [() => post(page, 'a1').tap(), () => page.keyboard.press('Escape')]) {
      await post(page, 'a1').tap();
      await expectCount(page, '.spot[aria-pressed=true]').toBe(1);
      await cancel();
      await expectCount(page, '.spot[aria-pressed=true]').toBe(0);
    }
    await playMoves(page, 'a4-a1', 'tap');
    const screen = await page.context().newCDPSession(page);
    for (const [type, name] of [
      ['touchStart', 'a1'],
      ['touchMove', 'b1'],
      ['touchMove', 'd1'],
    ] as const) {
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [await pointAt(page, name)] });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expectSoon(() => shownMoves(page)).toEqual(['a1-a4', 'a1-d1']);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test('is played with Tab, the arrows and Enter', async () => {
    const page = await open(url);
    const press = async (keys: string) => {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
    };
    await press('Tab Tab Tab Tab');
    expect(await focusedName(page)).toBe('Post a1');
    await press('ArrowDown ArrowUp');
    expect(await focusedName(page)).toBe('Post a1');
    await press('Enter ArrowRight ArrowRight ArrowRight');
    await expectCount(page, '.preview .ring').toBe(4);
    expect(await focusedName(page)).toBe('Post a4, ends a band');
    await press('Enter');
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    expect(await focusedName(page)).toBe('Post a4');
    await press('Tab Enter');
    await page.getByRole('dialog').waitFor();
    await press('Escape');
    await expectSoon(() => page.locator(':focus').textContent()).toBe('Show a possible band');
  });

  test('sets up colours, players, the start and the strength, and asks before it replaces a played board', async () => {
    const page = await open(url);
    await setUp(page, { Players: '4', ...TWO_PEOPLE, 'Starting colour': 'Emerald', 'Strength of Topaz': 'random' });
    await expectStatus(page).toContain('Ruby to move');
    expect(await page.locator('.who').allTextContents()).toEqual([
      'greedyEmerald',
      'randomTopaz',
      'Person 1Ruby',
      'Person 2Sapphire',
    ]);
    await setUp(page, {});
    await expectCount(page, 'dialog').toBe(0);
    await setUp(page, { Players: '3', 'Starting colour': 'Ruby' });
    await page.getByRole('dialog', { name: 'Replace this board?' }).getByText('Cancel').click();
    expect(await shownMoves(page)).toHaveLength(2);
    await setUp(page, { Players: '3', 'Starting colour': 'Ruby' });
    await button(page, 'Replace').click();
    await expectSoon(() => shownScores(page)).toEqual([0, 0, 0]);
    expect(await shownMoves(page)).toEqual([]);
  });

  test('suggests a band only after OK, and the suggestion goes with the move', async () => {
    const page = await open(url);
    await button(page, 'Show a possible band').click();
    await button(page, 'Cancel').click();
    await expectStatus(page).not.toMatch(/Looking|Suggestion/);
    await button(page, 'Show a possible band').click();
    await button(page, 'OK').click();
    await expectCount(page, '.suggestion').toBe(1);
    const [, band] = /Suggestion: (\S+)\./.exec((await page.getByRole('status').textContent())!)!;
    await playMoves(page, band);
    await expectCount(page, '.suggestion').toBe(0);
    expect((await shownMoves(page))[0]).toBe(band);
  });

  test('undoes a turn with the replies of the computers', async () => {
    const page = await open(url);
    await setUp(page, { Players: '3', 'Starting colour': 'Emerald' });
    await expectStatus(page).toContain('Ruby to move');
    expect(await button(page, 'Undo turn').isDisabled()).toBe(true);
    const before = await shownMoves(page);
    await playMoves(page, before[0] === 'a1-a4' ? 'g1-g4' : 'a1-a4');
    await expectSoon(() => shownMoves(page)).toHaveLength(4);
    await button(page, 'Undo turn').click();
    await expectSoon(() => shownMoves(page)).toEqual(before);
    await expectStatus(page).toContain('Ruby to move');
  });

  test('demonstrates with a finger that stretches bands, leaving the match alone', async () => {
    const page = await open(url, { reducedMotion: 'no-preference', prepare: (blank) => blank.clock.install() });
    await button(page, 'How to play').click();
    const places = new Set<string>();
    await expectSoon(async () => {
      places.add(await page.locator('.finger').evaluate((finger) => finger.style.translate));
      await page.clock.runFor(400);
      return page.locator('dialog svg:has(.finger) .gem').count();
    }).toBe(1);
    expect(places.size).toBeGreaterThan(4);
    await button(page, 'Close').click();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await button(page, 'How to play').click();
    await page.clock.runFor(1600);
    expect(await page.locator('.demonstration figcaption').textContent()).toBe('Press a post.');
    await button(page, 'Close').click();
    await expectCount(page, '.band').toBe(0);
  });

  test('plays a whole game against a computer, replays it without changing it, and downloads it', async () => {
    const page = await open(url, NO_PAUSES);
    const state = await playToTheEnd(page, DUEL, 'click');
    const scores = [state.score(0), state.score(1)];
    expect(await shownScores(page)).toEqual(scores);
    await expectStatus(page).toMatch(/wins|draw/);

    await button(page, 'Replay match').click();
    await expectSoon(() => shownScores(page)).toEqual([0, 0]);
    await field(page, 'Ply').fill('20');
    await expectCount(page, '.band').toBe(20);
    await button(page, 'Back to the match').click();
    await expectSoon(() => shownScores(page)).toEqual(scores);

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download record').click()]);
    const record = JSON.parse(readFileSync(await download.path(), 'utf8'));
    expect(record).toMatchObject({ ...DUEL, seats: ['Person', 'greedy'], scores });
    expect(stateAfter(DUEL, record.moves).history).toEqual(state.history);
  });
});
