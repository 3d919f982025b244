import { beforeAll, expect, test } from 'vitest';
import { resolvePool } from '../../src/games/index.ts';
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
import { area, NO_PAUSES, playMoves, playToTheEnd, setUp, size, TWO_PEOPLE, writePlayPage } from './table.ts';

describeInBrowser('Trigony at the board', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = `${await writePlayPage(inFolder(), await builtinOpponents(['greedy']))}#trigony`;
  });

  test('sets up the largest board and eight players, and fits a phone', async () => {
    const page = await open(url, PHONE);
    await setUp(page, { ...size(16, 16), Players: '8', ...TWO_PEOPLE });
    await expectCount(page, '.spot').toBe(1024);
    expect(await page.locator('.who b').allTextContents()).toEqual([
      'Person 1',
      'Person 2',
      ...Array(6).fill('greedy'),
    ]);
    const symbols = await page
      .locator('.scores .symbol')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
    expect(new Set(symbols).size).toBe(8);
    await playMoves(page, 'p16s', 'tap');
    await expectSoon(() => shownMoves(page)).toEqual(['p16s']);
    expect((await area(page, 'p16s').boundingBox())!.width).toBeGreaterThan(40);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test('offers 7x5 to two players, and says why', async () => {
    const page = await open(url);
    await button(page, 'Setup').click();
    expect(await page.locator('.advice').textContent()).toContain('draw by copying');
    await field(page, 'Players').selectOption('3');
    await expectCount(page, '.advice').toBe(0);
    await field(page, 'Players').selectOption('2');
    await button(page, 'Use 7x5').click();
    await expectCount(page, '.advice').toBe(0);
    await button(page, 'Apply').click();
    await expectCount(page, '.spot').toBe(4 * 7 * 5);
  });

  test('shows the whole default board on a tablet', async () => {
    const page = await open(url, { ...PHONE, viewport: { width: 1024, height: 700 } });
    expect(await page.locator('.board-frame').evaluate((frame) => frame.scrollHeight - frame.clientHeight)).toBe(0);
  });

  test('tells a player who can only pass, and ends when all have passed', async () => {
    const page = await open(url);
    await setUp(page, { ...size(1, 1), ...TWO_PEOPLE });
    await playMoves(page, 'a1n pass a1e');
    await expectStatus(page).toContain('Sapphire has no area to select');
    await area(page, 'a1s').click({ force: true });
    await expectStatus(page).toContain('a1s is under option to Ruby');
    await playMoves(page, 'pass pass');
    await expectStatus(page).toContain('Ruby and Sapphire draw');
  });

  test('has four switches that are remembered, and the score below the board', async () => {
    const page = await open(url);
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'b2n e5s b2s');
    await expectSoon(() => shownScores(page)).toEqual([4, 0]);
    const [board, scores] = [
      (await page.locator('.board').boundingBox())!,
      (await field(page, 'Scores').boundingBox())!,
    ];
    expect(scores.y).toBeGreaterThanOrEqual(board.y + board.height);
    expect(scores.y + scores.height).toBeLessThan(page.viewportSize()!.height);

    // The first tab is on a1s, whose bottom right corner (100, 100) faces b2n.
    const tab = await page
      .locator('.option')
      .first()
      .evaluate((shape: SVGGElement) => {
        const { x, y, width, height } = shape.getBBox();
        return [x + width / 2, y + height / 2];
      });
    expect(tab.map((coordinate) => Math.round(coordinate / 10))).toEqual([8, 9]);

    const switches = [
      ['Show options', '.option', 5],
      ['Show chains', '.chain', 1],
      ['Highlight last move', '.last-move', 1],
      ['Grey out unavailable', '.barred', 4],
    ] as const;
    for (const [label, selector, shown] of switches) {
      await expectCount(page, selector).toBe(shown);
      await field(page, label).uncheck();
      await expectCount(page, selector).toBe(0);
    }
    await page.reload();
    await expectCount(page, '[role=switch]:not(:checked)').toBe(4);
  });

  test('takes the keyboard, gives a hint and undoes a turn', async () => {
    const page = await open(url);
    await area(page, 'a1n').focus();
    const visited = [];
    for (const arrow of ['Down', 'Right', 'Up', 'Right', 'Right']) {
      await page.keyboard.press(`Arrow${arrow}`);
      visited.push((await focusedName(page))!.slice(0, 3));
    }
    expect(visited).toEqual(['a1s', 'a1e', 'a1n', 'a1e', 'b1w']);
    await page.keyboard.press('Enter');
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    expect(await focusedName(page)).toBe('b1w, owned by Ruby');
    await button(page, 'Show a possible area').click();
    await button(page, 'OK').click();
    await expectStatus(page).toMatch(/Suggestion: [a-e][1-5][nesw]\./);
    await expectCount(page, '.suggestion').toBe(1);
    await button(page, 'Undo turn').click();
    await expectCount(page, '.gem, .suggestion').toBe(0);
  });

  test('plays a whole game against a computer by touch, and replays it', async () => {
    const page = await open(url, { ...PHONE, ...NO_PAUSES });
    await setUp(page, size(3, 2));
    const state = await playToTheEnd(page, resolvePool('trigony', { width: 3, height: 2 }), 'tap');
    const scores = [state.score(0), state.score(1)];
    expect(await shownScores(page)).toEqual(scores);
    await button(page, 'Replay match').tap();
    await expectCount(page, '.gem').toBe(0);
    await button(page, 'End').tap();
    await expectSoon(() => shownScores(page)).toEqual(scores);
  });
});
