import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { replayHtml } from '../../src/pages/replay/html.ts';
import { positionSvg } from '../../src/pages/replay/svg.tsx';
import {
  button,
  expectCount,
  describeInBrowser,
  expectSoon,
  field,
  HOSTILE_NAME,
  overflowsSideways,
  PHONE,
  shownMoves,
  shownScores,
  expectStatus,
} from './browser.ts';
import { randomGame } from './games.ts';
import { playMoves } from './table.ts';

const duel = randomGame('duel', [HOSTILE_NAME, 'greedy']);
const trigony = randomGame('trigony', ['a', HOSTILE_NAME, 'c'], { rules: { width: 3, height: 3 }, forfeitAt: 13 });

test('the largest game, with a note and a judgement on every move, exports under 150 kB', async () => {
  const record = randomGame('trigony', 'a b c d e f g h'.split(' '), { rules: { width: 16, height: 16 } });
  const rng = new Rng(2);
  const notes = record.moves.map((_, ply) => {
    const line = Array.from({ length: 8 }, () => rng.pick(record.moves)).join(' ');
    return { ply, ms: rng.float() * 100, nodes: rng.int(1e6), eval: rng.normal(), note: `expects ${line}` };
  });
  const moves = record.moves.map((move, ply) => ({ ply, move, best: move, loss: rng.int(9), proved: false }));
  const page = await replayHtml({ ...record, notes }, { analysis: { moves, losingPly: null } });
  expect(Buffer.byteLength(page)).toBeLessThan(150_000);
});

test('a replay leaves out bots rather than pass its size', async () => {
  const rng = new Rng(3);
  const noise = Buffer.from(Uint8Array.from({ length: 150_000 }, () => rng.int(256))).toString('base64');
  const withNote = (length: number) => replayHtml({ ...duel, notes: [{ ply: 0, note: noise.slice(0, length) }] });
  const botsIn = (page: string) => page.split('&quot;packed&quot;').length - 1;
  const short = await withNote(0);
  const long = await withNote(2 * (150_000 - Buffer.byteLength(short)));
  expect(short).toMatch(/coach.*level5/);
  expect(Buffer.byteLength(long)).toBeLessThan(150_000);
  expect(botsIn(long)).toBeLessThan(botsIn(short));
});

describeInBrowser('an exported replay', (open, inFolder) => {
  function saved(text: string, file = 'game.html') {
    writeFileSync(inFolder(file), text);
    return pathToFileURL(inFolder(file)).href;
  }

  test.for([duel, trigony])('of $game steps to the stored scores with no request', async (record) => {
    const requests: string[] = [];
    const url = saved(await replayHtml(record));
    const page = await open(url, { ...PHONE, requests, offline: true });
    expect(await shownMoves(page)).toEqual(record.moves);
    for (let ply = 1; ply <= record.moves.length; ply++) {
      await page.keyboard.press('ArrowRight');
      const state = stateAfter(record, record.moves.slice(0, ply));
      await expectSoon(() => shownScores(page)).toEqual(record.seats.map((_, seat) => state.score(seat)));
    }
    expect(await shownScores(page)).toEqual(record.scores);
    expect(requests).toEqual([url]);
    expect(await page.title()).toContain(HOSTILE_NAME);
    expect(await page.locator('.who b').allTextContents()).toEqual(record.seats);
    await expectCount(page, 'img').toBe(0);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test('follows and gives links to a ply, scrubs, and plays by itself at the chosen speed', async () => {
    const page = await open(`${saved(await replayHtml(duel))}#ply=12`);
    const expectPly = () => expectSoon(async () => Number(await field(page, 'Ply').inputValue()));
    await expectCount(page, '.band').toBe(12);
    await button(page, 'Previous move').click();
    await expectSoon(() => page.url()).toMatch(/#ply=11$/);
    expect(await page.getByRole('link', { name: 'Link to this ply' }).getAttribute('href')).toBe('#ply=11');
    await page.evaluate(() => (location.hash = '#ply=9999'));
    await expectPly().toBe(duel.moves.length);
    await page.keyboard.press('Home');
    await expectPly().toBe(0);
    await page.locator('.moves button').nth(4).click();
    await expectPly().toBe(5);
    await field(page, 'Score graph').click();
    await expectPly().toBeGreaterThan(15);
    await field(page, 'Ply').fill('30');
    await expectCount(page, '.band').toBe(30);
    await field(page, 'Speed').selectOption('16');
    await button(page, 'Play').click();
    await expectStatus(page).toMatch(/wins|draw/);
    await button(page, 'Play').waitFor();
  });

  test('shows gains, parameters, the opening, options, chains and a forfeit', async () => {
    const page = await open(`${saved(await replayHtml(trigony))}#ply=20`);
    const gains = (await page.locator('.moves b').allTextContents()).map(Number);
    expect(gains.reduce((sum, gain) => sum + gain)).toBe(trigony.scores.reduce((sum, score) => sum + score));
    expect(await field(page, 'Players').textContent()).toContain('3fa9c1d2depth=4');
    expect((await page.locator('.moves em').allTextContents()).slice(0, 5)).toEqual([
      ...Array(4).fill('opening'),
      'referee',
    ]);
    await expectCount(page, '.option').toBeGreaterThan(0);
    await expectCount(page, '.chain').toBeGreaterThan(0);
    await expectCount(page, '.graph polyline').toBe(3);
    expect(await page.getByRole('note').textContent()).toBe(
      `${HOSTILE_NAME} forfeits after 13 moves: it ran out of time. It ranks last, and from then on the referee passes for it.No move within 50 ms.`,
    );
  });

  test('tells the seats of one bot apart by their colours', async () => {
    const page = await open(`${saved(await replayHtml(randomGame('duel', ['a', 'b', 'a'])))}#ply=3`);
    await expectStatus(page).toContain('a (Emerald) played');
  });

  test('shows notes, times and the analysis', async () => {
    const { moves } = duel;
    const notes = [{ ply: 9, ms: 12.34, nodes: 5000.0625, eval: -1.5, note: HOSTILE_NAME }];
    const judged = [
      { ply: 9, move: moves[9], best: moves[11], loss: 1.5, proved: false },
      { ply: 30, move: moves[30], best: moves[31], loss: 4, proved: true },
      { ply: 31, move: moves[31], best: moves[31], loss: 0, proved: true },
    ];
    const html = await replayHtml({ ...duel, notes }, { analysis: { moves: judged, losingPly: 30 } });
    const page = await open(`${saved(html)}#ply=10`);
    await expectStatus(page).toContain(`eval -1.50 · 5,000 nodes · 12.3 ms${HOSTILE_NAME}`);
    await page.locator('.moves button:has(mark)').first().click();
    await expectSoon(() => page.url()).toContain('#ply=9');
    await expectStatus(page).toContain(`1.5 points (estimated). Better was ${moves[11]}`);
    expect(await page.locator('.moves mark').allTextContents()).toEqual(['?!', '??']);
    await button(page, 'Show the losing move').click();
    await expectStatus(page).toContain(
      `This move lost the game. It gives up 4 points (proved). Better was ${moves[31]}`,
    );
    await expectCount(page, '.suggestion').toBe(1);
    await button(page, 'Next move').click();
    await expectStatus(page).toContain('No move was better (proved)');
    await expectCount(page, '.suggestion').toBe(0);
  });

  test('plays on from any ply against a bot that it carries', async () => {
    const requests: string[] = [];
    const page = await open(`${saved(await replayHtml(duel))}#ply=7`, { requests });
    await button(page, 'Play on from here').click();
    await expectStatus(page).toContain('Sapphire to move');
    await playMoves(page, duel.moves[7]);
    await expectSoon(() => shownMoves(page)).toHaveLength(9);
    expect((await shownMoves(page)).slice(0, 8)).toEqual(duel.moves.slice(0, 8));
    await button(page, 'Back to the replay').click();
    await button(page, 'Replace').click();
    await expectCount(page, '.band').toBe(7);
    expect(requests).toHaveLength(1);
  });

  test.for([duel, trigony])('as SVG is a well-formed picture of a $game position', async (record) => {
    const seats = record.seats.with(0, `${HOSTILE_NAME}\u0007&`);
    const page = await open(saved('<h1>Blank</h1>'));
    await page.goto(saved(positionSvg({ ...record, seats }, 25), 'game.svg'));
    const owned = stateAfter(record, record.moves.slice(0, 25))
      .owners()
      .filter((owner) => owner >= 0);
    await expectCount(page, 'parsererror, img').toBe(0);
    await expectCount(page, '.gem').toBe(owned.length);
    expect(await page.locator('text').allTextContents()).toContain(`${HOSTILE_NAME}\u{fffd}&`);
  });
});
