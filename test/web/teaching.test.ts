import { beforeAll, expect, test } from 'vitest';
import { resolvePool } from '../../src/games/index.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  expectStatus,
  overflowsSideways,
  PHONE,
  shownMoves,
  smallestText,
} from './browser.ts';
import { area, NO_PAUSES, playMoves, playToTheEnd, post, setUp, size, TWO_PEOPLE, writePlayPage } from './table.ts';

describeInBrowser('a game that teaches itself', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy', 'level9', 'level10']));
  });

  test('the rules say how to win, with pictures, and the lesson is played on the board', async () => {
    const page = await open(url);
    await button(page, 'How to play').click();
    expect(await page.locator('dialog').textContent()).toMatch(/How to win.*all 54.*Edges belong to everyone/);
    await expectCount(page, 'dialog .example .gem').toBe(2);
    await button(page, 'Close').click();
    await button(page, 'Trigony').click();
    await button(page, 'How to play').click();
    const rules = await page.locator('dialog').textContent();
    for (const idea of [/How to win/, /kitty-corner/i, /lone area/i, /in a row/]) expect(rules).toMatch(idea);
    await button(page, 'Learn it on the board').click();
    const lesson = page.locator('.lesson');
    await lesson.locator('[aria-label^="a1n,"]').click();
    await expectCount(page, '.lesson .suggestion').toBe(1);
    for (const [step, answer] of ['b2n', 'b2s', 'c3n', 'a1s', 'b2w'].entries()) {
      if (step > 0) await button(page, 'Next step').click();
      await lesson.locator(`[aria-label^="${answer},"]`).click();
    }
    expect(await lesson.textContent()).toContain('24 points');
  });

  test('a wrong post is explained, and the hint takes open triangles at the press of Enter', async () => {
    const page = await open(url);
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'd4-g1 d3-d6 b2-b5 f1-f4');
    for (const name of ['a1', 'a2']) await post(page, name).click();
    await expectStatus(page).toMatch(/four posts/);
    await page.keyboard.press('Escape');
    await button(page, 'Show a possible band').click();
    await page.keyboard.press('Enter');
    await expectStatus(page).toContain('Suggestion: c2-f3');
  });

  test('after a match there is a review and the next level, and its replay shows no evaluations', async () => {
    const page = await open(`${url}#trigony`, NO_PAUSES);
    await setUp(page, { ...size(3, 2), 'Strength of Sapphire': 'level10' });
    await playToTheEnd(page, resolvePool('trigony', { width: 3, height: 2 }), 'click');
    await button(page, 'Review my moves').click();
    await expectSoon(() => page.locator('dialog').textContent()).toMatch(/gave up .*Better was/);
    await button(page, 'Close').click();
    await button(page, 'Try level9 next').waitFor();
    await button(page, 'Replay match').click();
    await button(page, 'End').click();
    expect(await page.locator('main').textContent()).not.toMatch(/nodes|eval/i);
  });

  test('passes for a player who is shut out', async () => {
    const page = await open(`${url}#trigony`);
    await setUp(page, { ...size(1, 1), ...TWO_PEOPLE });
    await playMoves(page, 'a1n pass a1e');
    await button(page, 'Pass for me from now on').click();
    await playMoves(page, 'a1s');
    await expectSoon(() => shownMoves(page)).toEqual(['a1n', 'pass', 'a1e', 'pass', 'a1s', 'pass']);
  });

  test('a large board zooms, marks every reply, and redraws little', async () => {
    const page = await open(`${url}#trigony`, NO_PAUSES);
    const rivals = Object.fromEntries(
      ['Sapphire', 'Emerald', 'Topaz'].map((name) => [`Strength of ${name}`, 'greedy']),
    );
    await setUp(page, { ...size(16, 16), Players: '4', ...rivals });
    const width = async () => (await area(page, 'a1n').boundingBox())!.width;
    const zoomed = await width();
    await button(page, 'Whole board').click();
    expect(await width()).toBeLessThan(zoomed);
    await page.evaluate(() => {
      const count = (changes: MutationRecord[]) => ((window as any).changes += changes.length);
      Object.assign(window, { changes: 0 });
      new MutationObserver(count).observe(document.querySelector('.board')!, {
        subtree: true,
        attributes: true,
        childList: true,
      });
    });
    await playMoves(page, 'h8n');
    await expectCount(page, '.last-move').toBe(3);
    expect(await page.evaluate('changes')).toBeLessThan(512);
  });

  test.for([
    [360, 740],
    [640, 360],
  ])('fits a phone of %i by %i', async ([width, height]) => {
    const page = await open(url, { ...PHONE, viewport: { width, height } });
    const expectFit = async () => {
      const board = (await page.locator('.board-frame').boundingBox())!;
      expect([board.y >= 0, board.y + board.height <= height, await overflowsSideways(page)]).toEqual([
        true,
        true,
        false,
      ]);
      await expectSoon(() => smallestText(page)).toBeGreaterThanOrEqual(11);
    };
    await expectFit();
    await button(page, 'Trigony').tap();
    await setUp(page, size(8, 3));
    await expectCount(page, '.spot').toBe(96);
    await expectFit();
    expect(await page.locator('.board-frame').evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
  });
});
