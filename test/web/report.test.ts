import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Sandbox } from '../support/arena.ts';
import {
  button,
  describeInBrowser,
  expectCount,
  expectSoon,
  HOSTILE_NAME,
  overflowsSideways,
  PHONE,
  shownMoves,
  shownScores,
} from './browser.ts';
import { playMoves } from './table.ts';

const panel = (page: Page, title: string) =>
  page.locator('.panel', { has: page.getByRole('heading', { name: title }) });

describeInBrowser('arena report', (open) => {
  const box = new Sandbox();
  const url = (file: string) => pathToFileURL(box.path(file)).href;
  beforeAll(async () => {
    const clumsy = `${box.bot('clumsy', 'if (rng.int(200) === 0) return -1;')}:name=${HOSTILE_NAME}`;
    await box.ok(['run', 'greedy', 'random', clumsy, ...'--games 120 --seed 1 --workers 1'.split(' ')]);
    await box.ok(['sprt', 'greedy', clumsy, ...'--elo1 50 --seed 1 --workers 1'.split(' ')]);
    await box.ok('report --out site');
    await box.ok('run mcts:limit.nodes=4/16/64 --games 30 --seed 1 --db odds.db');
    await box.ok('report --out odds --db odds.db');
  });
  afterAll(() => box.remove());

  test('shows the figures of `ratings` as bars, a heat map and charts', async () => {
    const page = await open(url('site/index.html'));
    const [{ ratings, pairs, seats }] = (await box.json('ratings')).pools;
    expect(await page.locator('.ratings tbody .name').allTextContents()).toEqual(ratings.map(({ bot }) => bot));
    const shownElos = (await page.locator('.ratings td.elo').allTextContents()).map((text) =>
      Number(text.replace(/[<>]/, '')),
    );
    ratings.forEach(({ elo }, rank) => expect(Math.abs(shownElos[rank] - elo)).toBeLessThanOrEqual(0.5));
    const marks = await page
      .locator('.ratings .estimate')
      .evaluateAll((all) => all.map((mark) => mark.getBoundingClientRect().x));
    expect((marks[0] - marks[1]) / (marks[0] - marks[2])).toBeCloseTo(
      (ratings[0].elo - ratings[1].elo) / (ratings[0].elo - ratings[2].elo),
      2,
    );

    const scores = (await page.locator('.heat td b').allTextContents()).map((text) => parseInt(text));
    const expected = (100 * pairs[2].points) / pairs[2].games;
    expect(Math.abs(scores[3] - expected)).toBeLessThanOrEqual(0.5);
    expect(Math.abs(scores[5] - (100 - expected))).toBeLessThanOrEqual(0.5);
    await expectCount(page, '.seats .range').toBe(seats.length);
    expect(await panel(page, 'Margins').locator('rect').count()).toBeGreaterThan(5);
    expect(await panel(page, 'Strength against time').locator('circle[r="4"]').count()).toBe(3);
    await page.locator('.runs').getByRole('link', { name: '2' }).click();
    const sequential = panel(page, `greedy against ${HOSTILE_NAME}`);
    expect(await sequential.textContent()).toContain('Pass:');
    expect((await sequential.locator('[aria-label=line] path').getAttribute('d'))!.split('L').length).toBeGreaterThan(
      5,
    );
    await expectCount(page, 'img').toBe(0);
  });

  test("shows each bot's first forfeit, and strength against budget", async () => {
    const page = await open(url('site/index.html'));
    const note = await panel(page, 'Ratings').locator('.forfeit').textContent();
    expect(note).toMatch(/forfeits by .*The first was in game \d+.*choose returned -1/);
    await expectCount(page, 'h3:has-text("against budget")').toBe(0);

    const budget = panel(await open(url('odds/index.html')), 'Strength against budget: nodes');
    const { ratings } = (await box.json('ratings --db odds.db')).pools[0];
    const elos = [4, 16, 64].map((nodes) => ratings.find(({ limits }) => limits.nodes === nodes).elo);
    const dots = await budget
      .locator('circle')
      .evaluateAll((all) => all.map((dot) => ['cx', 'cy'].map((at) => Number(dot.getAttribute(at)))));
    const [x, y] = [0, 1].map((axis) => (dots[1][axis] - dots[0][axis]) / (dots[2][axis] - dots[0][axis]));
    expect([x, y]).toEqual([expect.closeTo(0.5, 2), expect.closeTo((elos[1] - elos[0]) / (elos[2] - elos[0]), 2)]);
  });

  test('links to notable games and to play, all from disk and on a phone', async () => {
    const requests: string[] = [];
    const page = await open(url('site/index.html'), { ...PHONE, requests });
    expect(await overflowsSideways(page)).toBe(false);
    expect(await page.getByRole('link', { name: 'First forfeit' }).textContent()).toContain('forfeit: illegal');
    const lead = ({ scores }) => Math.abs(scores[0] - scores[1]);
    const [widest] = (await box.records())
      .filter(({ forfeits }) => forfeits.length === 0)
      .toSorted((one, other) => lead(other) - lead(one));
    await page.getByRole('link', { name: 'Largest win' }).tap();
    await button(page, 'End').tap();
    await expectSoon(() => shownScores(page)).toEqual(widest.scores);
    await page.getByRole('link', { name: 'Play' }).tap();
    await playMoves(page, 'a1-a4', 'tap');
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    expect(requests.filter((request) => !request.startsWith(url('site/')))).toEqual([]);
  });

  test('a folder of replays has an index, and an exported replay opens at its --ply', async () => {
    await box.ok('replay --forfeit --limit 2 --out forfeits');
    const page = await open(url('forfeits/index.html'));
    await expectCount(page, '.games a').toBe(2);
    await page.getByRole('link', { name: HOSTILE_NAME }).first().click();
    expect(await page.getByRole('note').textContent()).toContain(`${HOSTILE_NAME} forfeits`);
    await page.getByRole('link', { name: 'Replays' }).click();
    await expectCount(page, '.games a').toBe(2);
    await box.ok('replay --min-margin 20 --limit 1 --ply 9 --out game.html');
    await page.goto(url('game.html'));
    await expectCount(page, '.band').toBe(9);
  });
});
