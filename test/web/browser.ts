import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.ts';

export const HOSTILE_NAME = '</script><img src=x>';
const DESKTOP = { viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' } as const;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const CHROMIUM = {
  names: ['chromium', 'chromium-browser', 'google-chrome'],
  variable: 'ARENA_CHROMIUM',
  installLine: 'sudo apt-get install chromium',
};

/**
 * A window's own pages, such as the address bar's list, cost more to load than those under test. This list replaces
 * Playwright's, so it also has the features that upset a test or reach for the network.
 */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess',
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades',
  'MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay',
  'RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,InitialWebUI,WebUIReloadButton',
];
const LEAN = [
  '--disable-gpu',
  '--disable-quic',
  '--in-process-gpu',
  '--disable-site-isolation-trials',
  // Nobody sees the window, and a quarter of the pixels is drawn sooner.
  '--force-device-scale-factor=0.5',
  `--disable-features=${UNWANTED_FEATURES.join()}`,
];

interface Visit extends BrowserContextOptions {
  /** Runs before the page loads, which then is the test's alone. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Runs in the page before its own scripts. */
  script?: () => void;
  /** What the console may complain of. */
  tolerated?: RegExp;
  /** Collects the address of everything that the page asks for, itself included. */
  requests?: string[];
}

export type Open = (url: string, visit?: Visit) => Promise<Page>;

/** By the options of their context. A new window costs more than most tests do in it. */
const sparePages = new Map<string, Page>();

/** Undoes what a test may have done to a page, short of what `prepare` does. */
async function clear(page: Page, { reducedMotion }: BrowserContextOptions) {
  page.removeAllListeners();
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.emulateMedia({ reducedMotion });
}

/** A blank page for the current test. Only a test that passes hands its page on. */
async function blankPage(browser: Browser, options: BrowserContextOptions, isShared: boolean) {
  const key = JSON.stringify(options);
  const spare = isShared ? sparePages.get(key) : undefined;
  if (spare) sparePages.delete(key);
  const page = spare ?? (await (await browser.newContext(options)).newPage());
  onTestFinished(async ({ task }) => {
    if (!isShared || task.result?.state === 'fail' || sparePages.has(key)) return page.context().close();
    await clear(page, options);
    sparePages.set(key, page);
  });
  return page;
}

/** A suite with a browser and a folder. Every test in it fails on an error in the console. */
export function describeInBrowser(title: string, suite: (open: Open, inFolder: (file?: string) => string) => void) {
  describeWith(CHROMIUM, title, (executablePath) => {
    let browser: Browser;
    let folder: string;
    beforeAll(async () => {
      folder = mkdtempSync(join(tmpdir(), 'arena-web-'));
      browser = await chromium.launch({ executablePath, args: LEAN });
    });
    afterAll(async () => {
      sparePages.clear();
      await browser.close();
      rmSync(folder, { recursive: true });
    });
    const open: Open = async (url, { prepare, script, requests, tolerated, ...options } = {}) => {
      // What a page asks for depends on what its browser has cached.
      const page = await blankPage(browser, { ...DESKTOP, ...options }, !prepare && !requests);
      const errors: string[] = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.message));
      if (requests)
        page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
      const added = script && (await page.addInitScript(script));
      onTestFinished(async () => {
        await added?.dispose();
        expect(errors.filter((error) => !tolerated?.test(error))).toEqual([]);
      });
      await prepare?.(page);
      await page.goto(url);
      await page.locator('h1').waitFor({ state: 'attached' });
      return page;
    };
    suite(open, (file = '') => join(folder, file));
  });
}

/** As `expect`, asking again until it holds. */
export function expectSoon<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { timeout: 30_000, interval: 50 });
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const expectCount = (page: Page, selector: string) => expectSoon(() => page.locator(selector).count());
export const expectStatus = (page: Page) => expectSoon(() => page.getByRole('status').textContent());
export const shownMoves = (page: Page) => page.locator('.moves .notation').allTextContents();
export const shownScores = async (page: Page) => (await page.locator('.score').allTextContents()).map(Number);
export const focusedName = (page: Page) => page.locator(':focus').getAttribute('aria-label');
export const overflowsSideways = (page: Page) =>
  page.evaluate((width) => document.documentElement.scrollWidth > width, page.viewportSize()!.width);

/** The height in pixels of the smallest letters on the page, as they are drawn. */
export const smallestText = (page: Page) =>
  page.evaluate(() => {
    const written = [...document.querySelectorAll('main *')].filter(
      (element) =>
        element.checkVisibility() &&
        element.getClientRects().length > 0 &&
        [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== ''),
    );
    const scaleOf = (element: Element) =>
      element instanceof SVGGraphicsElement ? Math.hypot(element.getScreenCTM()!.a, element.getScreenCTM()!.b) : 1;
    return Math.min(...written.map((element) => parseFloat(getComputedStyle(element).fontSize) * scaleOf(element)));
  });

/** For each bot's name within `selector`, the parts of it that are not cut short. */
export const wholeParts = (page: Page, selector: string) =>
  page.locator(`${selector} .bot-name`).evaluateAll((names) =>
    names.map((name) =>
      [...name.children]
        .filter((part) => part.scrollWidth <= part.clientWidth)
        .map((part) => part.textContent)
        .join(''),
    ),
  );
