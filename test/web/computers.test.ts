import { expect, test } from 'vitest';
import { builtinOpponents, type BundledOpponent } from '../../src/pages/opponents.ts';
import { builtinNames } from '../../src/roster/builtins.ts';
import { isLevel } from '../../src/sdk/profile.ts';
import { sha256 } from '../../src/roster/hash.ts';
import {
  button,
  expectCount,
  describeInBrowser,
  expectSoon,
  field,
  HOSTILE_NAME,
  shownMoves,
  expectStatus,
} from './browser.ts';
import { NO_PAUSES, playMoves, setUp, writePlayPage } from './table.ts';

function ownBot(choose: string, label = 'mine'): BundledOpponent {
  const code = `let seats = 0; export default { create() { seats++; return { choose(state) { ${choose} } }; } };`;
  return { label, kind: 'own', hash: sha256(code), params: {}, code };
}

describeInBrowser('computers', (open, inFolder) => {
  const withBot = async (bot: BundledOpponent) => open(await writePlayPage(inFolder(), [bot]));

  test('levels come first and in order, the middle one is the default, and only its code is loaded', async () => {
    const builtins = await builtinOpponents(['alphabeta', 'greedy']);
    const labels = Array.from({ length: 10 }, (_, index) => `level${index + 1}`);
    const levels = labels.map((label) => ({
      label,
      kind: 'level' as const,
      hash: sha256(label),
      params: {},
      code: `${builtins[1].code}// ${label}`,
    }));
    const requests: string[] = [];
    const page = await open(await writePlayPage(inFolder(), [...builtins, ...levels]), { requests });
    const bundlesLoaded = () => requests.filter((url) => url.includes('assets/bot-')).length;
    await button(page, 'Setup').click();
    const strength = field(page, 'Strength of Sapphire');
    expect(await strength.locator('option').allTextContents()).toEqual([...labels, 'alphabeta', 'greedy']);
    expect(await strength.inputValue()).toBe('level5');
    await button(page, 'Cancel').click();
    expect(bundlesLoaded()).toBe(0);
    await playMoves(page, 'a1-a4');
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    expect(bundlesLoaded()).toBe(1);
  });

  test('the built-in bots move in the browser, in each game that offers them', async () => {
    const opponents = await builtinOpponents(builtinNames().filter((name) => !isLevel(name) || name === 'level5'));
    const url = await writePlayPage(inFolder(), opponents);
    for (const game of ['duel', 'trigony'] as const) {
      const page = await open(`${url}#${game}`, NO_PAUSES);
      const able = opponents.filter(({ games, kind }) => kind !== 'coach' && (games?.includes(game) ?? true));
      for (const [index, { label }] of able.entries()) {
        await setUp(page, { 'Starting colour': 'Sapphire', 'Strength of Sapphire': label });
        if (index > 0) await button(page, 'Replace').click();
        await expectSoon(() => page.locator('.who b').first().textContent()).toBe(label);
        await expectStatus(page).not.toContain('thinking');
        expect(await page.locator('.forfeit').allTextContents()).toEqual([]);
        expect(await shownMoves(page)).toHaveLength(1);
      }
    }
  });

  test('a bot that never answers leaves the page alive, and undo stops it', async () => {
    const page = await withBot(ownBot('for (;;);'));
    await playMoves(page, 'a1-a4');
    await expectStatus(page).toContain('Sapphire is thinking');
    await expectSoon(() => page.workers().length).toBe(1);
    await button(page, 'Undo turn').click();
    await expectStatus(page).toContain('Ruby to move');
    await expectSoon(() => page.workers().length).toBe(0);
  });

  test('each seat has a module instance of its own', async () => {
    const page = await withBot(ownBot('return seats === 1 ? state.legalMoves()[0] : -1;'));
    await setUp(page, { Players: '4', 'Starting colour': 'Sapphire' });
    await expectStatus(page).toContain('Ruby to move');
    await expectCount(page, '.forfeit').toBe(0);
  });

  test.for([
    ['return 99;', 'illegal move', 'choose returned 99, which is no move of this game.'],
    [`throw new Error(${JSON.stringify(HOSTILE_NAME)});`, 'threw an error', HOSTILE_NAME],
  ])('a bot that does `%s` forfeits, with its name and the reason as text', async ([choose, reason, detail]) => {
    const page = await withBot(ownBot(choose, HOSTILE_NAME));
    await playMoves(page, 'a1-a4');
    await expectStatus(page).toContain('Ruby wins by forfeit');
    const explanation = await page.locator('.forfeit').textContent();
    for (const part of [`${HOSTILE_NAME} forfeits`, reason, detail]) expect(explanation).toContain(part);
    await expectCount(page, 'img').toBe(0);
    await button(page, 'Undo turn').click();
    await expectCount(page, '.forfeit').toBe(0);
  });
});
