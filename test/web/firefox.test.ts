// Playwright needs a Firefox of its own making. Puppeteer drives the stock one, by WebDriver BiDi.
import { pathToFileURL } from 'node:url';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { replayHtml } from '../../src/pages/replay/html.ts';
import { Sandbox } from '../support/arena.ts';
import { describeWith } from '../support/programs.ts';
import { expectSoon } from './browser.ts';
import { randomGame } from './games.ts';
import { skipPauses, writePlayPage } from './table.ts';

const FIREFOX = {
  names: ['firefox-esr', 'firefox'],
  variable: 'ARENA_FIREFOX',
  installLine: 'sudo apt-get install firefox-esr',
};

const LEAN = {
  // Without a graphics card, drawing costs more than all else here.
  'ui.prefersReducedMotion': 1,
  'layout.frame_rate': 5,
  'layout.css.devPixelsPerPx': '0.5',
  // Processes that no test needs.
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.ipc.keepProcessesAlive.file': 1,
  'dom.ipc.keepProcessesAlive.web': 1,
  'fission.autostart': false,
  'dom.ipc.processCount': 1,
  'browser.tabs.remote.separatePrivilegedContentProcess': false,
  'browser.newtab.preload': false,
  'extensions.webextensions.remote': false,
  'network.process.enabled': false,
};

/** One round trip: Puppeteer's own queries make several for each element. */
const texts = (page: Page, selector: string) =>
  page.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((each) => each.textContent), selector);
const scores = async (page: Page) => (await texts(page, '.score')).map(Number);

async function press(page: Page, name: string) {
  const found = await page.evaluateHandle(
    (wanted) =>
      [...document.querySelectorAll('button')].find((each) => (each.ariaLabel ?? each.textContent) === wanted)!,
    name,
  );
  await found.click();
}

async function choose(page: Page, name: string, value: string) {
  const found = await page.evaluateHandle(
    (wanted) =>
      [...document.querySelectorAll('select')].find((each) =>
        (each.ariaLabel ?? each.labels[0].textContent).startsWith(wanted),
      )!,
    name,
  );
  await found.select(value);
}

async function play(page: Page, move: string) {
  if (move === 'pass') return press(page, 'Pass');
  const labels = move.includes('-') ? move.split('-').map((end) => `Post ${end}`) : [`${move},`];
  const centres = await page.evaluate(
    (all) =>
      all
        .map((label) => document.querySelector(`[aria-label^="${label}"]`)!.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
    labels,
  );
  for (const [x, y] of centres) await page.mouse.click(x, y);
}

describeWith(FIREFOX, 'in Firefox', (executablePath) => {
  const box = new Sandbox();
  let browser: Browser;
  let url: string;
  beforeAll(async () => {
    browser = await launch({
      browser: 'firefox',
      executablePath,
      // As root it refuses to start if one of these belongs to another user, as HOME does in a CI container.
      env: { ...process.env, HOME: box.folder, XDG_RUNTIME_DIR: undefined, XAUTHORITY: undefined },
      timeout: 100_000,
      extraPrefsFirefox: LEAN,
      defaultViewport: { width: 900, height: 640 },
    });
    url = await writePlayPage(box.folder, await builtinOpponents(['level1']));
  });
  afterAll(async () => {
    await browser.close();
    await box.remove();
  });

  async function open(address: string, prepare: () => void = skipPauses) {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.evaluateOnNewDocument(prepare);
    await page.goto(address);
    await page.waitForSelector('.board');
    return page;
  }

  test.for([
    ['duel', {}],
    ['trigony', { width: 2, height: 2 }],
  ] as const)('a whole game of %s is played against a level', async ([game, rules]) => {
    const page = await open(`${url}#${game}`);
    if (game === 'trigony') {
      await press(page, 'Setup');
      for (const side of ['width', 'height']) await choose(page, `Board ${side}`, '2');
      await press(page, 'Apply');
    }
    const stateNow = async () => stateAfter(resolvePool(game, rules), await texts(page, '.moves .notation'));
    for (;;) {
      await expectSoon(async () => (await texts(page, '.headline'))[0]).not.toContain('thinking');
      const state = await stateNow();
      if (state.isOver()) break;
      await play(page, state.formatMove(state.legalMoves()[0]));
      await expectSoon(async () => (await texts(page, '.moves .notation')).length).toBeGreaterThan(state.ply);
    }
    const state = await stateNow();
    expect(await scores(page)).toEqual([state.score(0), state.score(1)]);
    expect(await texts(page, '.forfeit')).toEqual([]);
  });

  test('a replay from disk steps to the stored scores, and plays on against a computer', async () => {
    const record = randomGame('trigony', ['one', 'other']);
    const page = await open(pathToFileURL(box.path(box.write('replay.html', await replayHtml(record)))).href);
    await press(page, 'End');
    await expectSoon(() => scores(page)).toEqual(record.scores);
    await press(page, 'Start');
    for (let ply = 0; ply < 2; ply++) await press(page, 'Next move');
    await press(page, 'Play on from here');
    await page.waitForSelector('.play');
    await play(page, record.moves[2]);
    await expectSoon(() => texts(page, '.moves .notation')).toHaveLength(4);
    expect(await texts(page, '.forfeit')).toEqual([]);
    await page.evaluate('history.back()');
    await page.waitForSelector('dialog');
    await press(page, 'Replace');
    await expectSoon(() => texts(page, '.counter')).toEqual([`2 / ${record.moves.length}`]);
  });

  test('the clock stands still in a tab that is really hidden', async () => {
    const page = await open(url, () => {
      const now = performance.now.bind(performance);
      Object.assign(globalThis, { skipped: 0 });
      performance.now = () => now() + (globalThis as any).skipped;
    });
    const hourPasses = () => page.evaluate('skipped += 3_600_000');
    const expectHours = () => expectSoon(async () => Math.floor(parseInt((await texts(page, '.clock'))[0]) / 60));
    await hourPasses();
    await expectHours().toBe(1);
    await (await open(url)).bringToFront();
    await expectSoon(() => page.evaluate('document.hidden')).toBe(true);
    await hourPasses();
    await hourPasses();
    await page.bringToFront();
    await expectSoon(() => page.evaluate('document.hidden')).toBe(false);
    await hourPasses();
    await expectHours().toBe(2);
  });
});
