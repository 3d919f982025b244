import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { chaseGame, recountStones, stonesGame } from '../support/games.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  expectStatus,
  shownMoves,
  shownScores,
} from './browser.ts';
import { serve } from './server.ts';
import { NO_PAUSES, setUp, TWO_PEOPLE } from './table.ts';

describeInBrowser('games that are modules', (open) => {
  test('a drawn game is played on its board by keyboard, against a computer that keeps the turn when it scores', async () => {
    const { url } = await serve(sandbox(), '--game', packagePath('examples/dots-and-boxes.ts'));
    const page = await open(`${url}play.html#dots-and-boxes`, NO_PAUSES);
    await setUp(page, { width: '2', height: '1' });
    await expectCount(page, '.spot').toBe(7);
    await page.locator('.spot').last().focus();
    for (;;) {
      await expectStatus(page).not.toContain('thinking');
      if ((await page.locator('.spot').count()) === 0) break;
      const { length } = await shownMoves(page);
      await page.keyboard.press('Enter');
      await expectSoon(async () => (await shownMoves(page)).length).toBeGreaterThan(length);
      await expectCount(page, '.last-move').toBe(1);
    }
    expect((await shownScores(page)).reduce((sum, score) => sum + score)).toBe(2);
    await expectCount(page, '.board .symbol').toBe(2);
    await expectCount(page, '.forfeit').toBe(0);
  });

  test('without a drawing, an exported replay shows the text, and play goes on from a list of moves', async () => {
    const box = sandbox();
    await box.ok(`run random random --game ${stonesGame(box)} --games 2 --seed 3`);
    rmSync(box.path('stones.ts'));
    await box.ok('replay 1 --out game.html');
    const [{ moves }] = await box.records();
    const ply = recountStones(moves).seats.findIndex((seat, at) => seat !== at % 2);
    const { scores, left } = recountStones(moves.slice(0, ply));
    const page = await open(`${pathToFileURL(box.path('game.html')).href}#ply=${ply}`);
    expect([await shownScores(page), await page.locator('.board').textContent()]).toEqual([
      scores,
      expect.stringContaining(`<b>${left} stones`),
    ]);
    await button(page, 'Play on from here').click();
    await button(page, 'two').click();
    await button(page, 'one').click();
    await expectSoon(async () => (await shownMoves(page)).length).toBeGreaterThan(ply + 2);
    expect((await shownMoves(page)).slice(ply, ply + 2)).toEqual(['two', 'one']);
  });

  test("each match plays a served game as it is saved, and a fault is the game's, with its line and a way on", async () => {
    const box = sandbox();
    const { url } = await serve(
      box,
      '--game',
      stonesGame(box, { play: "if (position.left < 16) throw new Error('deep');" }),
    );
    const page = await open(`${url}play.html#stones`);
    const expectAlert = () => expectSoon(() => page.getByRole('alert').textContent());
    await button(page, 'one').click();
    await expectAlert().toMatch(
      /"stones" is at fault: play threw: deep\nThe moves that led there: one.*stones\.ts:10/s,
    );
    stonesGame(box, { play: 'const = ;' });
    await button(page, 'Start again').click();
    await expectAlert().toMatch(/^(?!.*deep).*stones\.ts:10/s);
    stonesGame(box, {
      play: "if (position.left === 24 && move === 2 && globalThis.document) throw new Error('three');",
    });
    await button(page, 'Start again').click();
    await button(page, 'three').click();
    await expectAlert().toMatch(/play threw: three.*stones\.ts:10/s);
    await button(page, 'Start again').click();

    await setUp(page, TWO_PEOPLE);
    const dot = '({ dot: [move, 0], size: 0.8, move, seat: left < 24 && move === 0 ? 0 : undefined })';
    const legal = 'legal: ({ left }) => (left === 24 ? [0, 1] : left === 23 ? [1] : [])';
    stonesGame(box, { fields: `${legal}, draw: ({ left }) => [0, 1].map((move) => ${dot})` });
    await button(page, 'New match').click();
    await expectCount(page, '.spot').toBe(2);
    await button(page, 'one').click();
    await expectCount(page, '.board .dot .symbol').toBe(1);
    expect([await page.locator('.who b').allTextContents(), await page.locator('.tabs button').count()]).toEqual([
      ['Person 1', 'Person 2'],
      3,
    ]);
  });

  test("a game that changes a position in a computer's search is named", async () => {
    const box = sandbox();
    const game = stonesGame(box, { play: 'if (position.left < 16) position.scores[0]++;' });
    const page = await open(`${(await serve(box, '--game', game)).url}play.html#stones`);
    await button(page, 'one').click();
    await expectSoon(() => page.getByRole('alert').textContent()).toMatch(/is at fault: play changed the position/);
  });

  test('a computer that writes into its position forfeits', async () => {
    const box = sandbox();
    const cheat = box.bot('cheat', 'state.position.scores[seat] = 99;');
    const { url } = await serve(box, cheat, '--game', stonesGame(box));
    const page = await open(`${url}play.html#stones`);
    await button(page, 'one').click();
    await expectCount(page, '.forfeit').toBe(1);
    expect(await shownScores(page)).toEqual([-1, 0]);
  });

  test('a game ends at maxPlies', async () => {
    const box = sandbox();
    const { url } = await serve(box, '--game', chaseGame(box, 'class', 'maxPlies: 2'));
    const page = await open(`${url}play.html#chase`);
    await button(page, 'stay').click();
    await expectStatus(page).toContain('wins');
    expect([(await shownMoves(page)).length, await shownScores(page)]).toEqual([2, [0, 1]]);
  });
});
