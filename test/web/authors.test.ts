import { cpSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { button, describeInBrowser, expectCount, expectSoon, expectStatus, shownMoves } from './browser.ts';
import { serve } from './server.ts';
import { NO_PAUSES, playMoves, setUp, size } from './table.ts';

describeInBrowser("for a bot's author", (open) => {
  test('each match plays the saved file, and shows its version, its build errors and where it threw', async () => {
    const box = sandbox();
    const page = await open(`${(await serve(box, box.bot('mine'))).url}play.html`);
    const expectVersion = () => expectSoon(() => page.locator('.who').last().textContent());
    await expectVersion().toMatch(/[\da-f]{8}/);
    const first = await page.locator('.who').last().textContent();
    box.bot('mine', 'const = ;');
    await button(page, 'New match').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/mine\.ts:9/);
    box.bot('mine', 'throw { why: "no idea" };', { create: 'if (seat === 0) throw new Error("first");' });
    await button(page, 'Try again').click();
    await playMoves(page, 'a1-a4');
    expect(await page.getByRole('note').textContent()).toContain('no idea');
    await expectVersion().not.toBe(first);
    await setUp(page, { 'Starting colour': 'Sapphire' });
    await button(page, 'Replace').click();
    await expectSoon(() => page.getByRole('note').textContent()).toMatch(/first.*mine\.ts:6/s);
  });

  test('an edit leaves a parameter that was given as it is, and can take a bot out of a game', async () => {
    const box = sandbox();
    const write = (usual: number, games: string) =>
      box.bot('mine', 'throw new Error(`with ${params.caution} and ${params.other}`);', {
        fields: `games: [${games}], params: { caution: { default: ${usual} }, other: { default: ${usual} } },`,
      });
    const { url } = await serve(box, `${write(0.9, "'duel'")}:caution=0.9`);
    write(0.1, "'duel', 'trigony'");
    const page = await open(`${url}play.html#trigony`, NO_PAUSES);
    await playMoves(page, 'a1n');
    expect(await page.getByRole('note').textContent()).toMatch(/mine:caution=0\.9 forfeits.*with 0\.9 and 0\.1/);
    write(0.1, "'trigony'");
    await button(page, 'Triangle Duel').click();
    await button(page, 'Replace').click();
    expect(await page.getByRole('alert').textContent()).toContain('no longer plays Triangle Duel');
  });

  test("a served ladder plays the setting for the match's rules, and refuses others", async () => {
    const box = sandbox();
    const bot = box.bot('mine', 'throw new Error(`at ${params.strength}`);', {
      fields: 'params: { strength: { default: 0 } },',
    });
    const poolOf = (game: string, strength: number) => ({
      game,
      levels: [{ name: 'easy', spec: `${bot}:strength=${strength}` }],
    });
    box.write('ladder.json', JSON.stringify({ pools: [poolOf('duel', 1), poolOf('trigony', 2)] }));
    const page = await open(`${(await serve(box, 'ladder.json')).url}play.html#trigony`, NO_PAUSES);
    await setUp(page, size(5, 5));
    await playMoves(page, 'a1n');
    expect(await page.getByRole('note').textContent()).toMatch(/easy forfeits.*at 2/);
    await setUp(page, size(3, 3));
    await button(page, 'Replace').click();
    expect(await page.getByRole('alert').textContent()).toContain('Nothing was calibrated for Trigony 3x3');
  });

  test('the example page says that its bot threw, and lets one go on', async () => {
    const box = sandbox();
    cpSync(packagePath('examples/page'), box.folder, { recursive: true });
    await box.ok([
      'bundle',
      box.bot(
        'touchy',
        "if (state.formatMove(state.history[0] ?? 0) === 'a1-a4' && state.ply === 1) throw new Error('not that');",
      ),
    ]);
    const fromFolder = (page: Page) =>
      page.route('**/*', (route) => route.fulfill({ path: box.path(new URL(route.request().url()).pathname) }));
    const page = await open('http://localhost/index.html', { prepare: fromFolder });
    await button(page, 'a1-a4').click();
    await expectStatus(page).toContain('not that');
    await button(page, 'Undo').click();
    await expectStatus(page).toContain('Your move');
  });

  test('a downloaded match is rated against the real level, in the colours that were played, unless it was played on', async () => {
    const box = sandbox();
    await box.ok('run level5 random --game trigony --size 1x1 --opening-plies 0 --games 2');
    const { url } = await serve(box);
    const page = await open(`${url}play.html#trigony`, NO_PAUSES);
    await setUp(page, { ...size(1, 1), 'Starting colour': 'Sapphire' });
    async function passAndImport() {
      await expectSoon(async () => {
        await button(page, 'Pass').dispatchEvent('click');
        return button(page, 'Download record').count();
      }).toBe(1);
      const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download record').click()]);
      await download.saveAs(box.path('match.jsonl'));
      return (await box.run('import match.jsonl')).stderr;
    }
    expect(await passAndImport()).toBe('');
    // From here the person has the other seat, so the match cannot repeat the first one and be skipped.
    await page.goto(`${url}game-1.html#ply=2`);
    await button(page, 'Play on from here').click();
    expect(await passAndImport()).toContain('stored, but not rated');
    const [{ ratings }] = (await box.json('ratings')).pools;
    expect(Object.fromEntries(ratings.map(({ bot, games }) => [bot, games]))).toEqual({
      level5: 3,
      random: 2,
      Person: 1,
    });
    await page.goto(`${url}game-3.html`);
    await expectSoon(() => page.locator('.who').first().textContent()).toMatch(/level5.*Sapphire/);
  });

  test('"Play on from here" keeps a stored bot, and a single file says that it cannot', async () => {
    const box = sandbox();
    await box.ok(`run random ${box.bot('last', 'return state.legalMoves().at(-1);')} --games 2 --opening-plies 0`);
    const { id } = (await box.records()).find(({ seats }) => seats[1] === 'last')!;
    await box.ok(`replay ${id} --out game.html`);
    const page = await open(`${(await serve(box)).url}game-${id}.html`);
    await button(page, 'Play on from here').click();
    await playMoves(page, 'a1-a4');
    await expectSoon(() => shownMoves(page)).toEqual(['a1-a4', 'a4-d7']);

    const file = await open(pathToFileURL(box.path('game.html')).href);
    await button(file, 'Start').click({ force: true });
    await file.keyboard.press('Space');
    await expectSoon(() => file.locator('.band').count()).toBeGreaterThan(0);
    for (const key of ['Space', 'Home', 'ArrowRight', 'ArrowRight']) await file.keyboard.press(key);
    await file.getByRole('link', { name: 'Link to this ply' }).click();
    expect(await file.locator('.address').textContent()).toContain('#ply=2');
    await button(file, 'Play on from here').click();
    await expectStatus(file).toContain('This page cannot run last, so level5 plays in its place.');
    await button(file, 'New match').click();
    await expectCount(file, 'dialog').toBe(1);
  });
});
