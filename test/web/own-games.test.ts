import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { recountStones, stonesGame } from '../support/games.ts';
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
import { setUp } from './table.ts';

describeInBrowser('games that are modules', (open) => {
  test('a drawn game is played on its board, against a computer that keeps the turn when it scores', async () => {
    const { url } = await serve(sandbox(), '--game', packagePath('examples/dots-and-boxes.ts'));
    const page = await open(`${url}play.html#dots-and-boxes`);
    await setUp(page, { width: '2', height: '1' });
    await expectCount(page, '.spot').toBe(7);
    for (;;) {
      await expectStatus(page).not.toContain('thinking');
      if ((await page.locator('.spot').count()) === 0) break;
      const { length } = await shownMoves(page);
      await page.locator('.spot').first().click();
      await expectSoon(async () => (await shownMoves(page)).length).toBeGreaterThan(length);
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

  test("a game's fault in a computer's search is shown as the game's", async () => {
    const box = sandbox();
    const { url } = await serve(
      box,
      '--game',
      stonesGame(box, { play: "if (position.left < 16) throw new Error('deep');" }),
    );
    const page = await open(`${url}play.html#stones`);
    await button(page, 'one').click();
    await expectSoon(() => page.getByRole('alert').textContent()).toMatch(
      /"stones" is at fault: play threw: deep\nThe moves that led there: one/,
    );
  });
});
