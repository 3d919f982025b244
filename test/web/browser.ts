import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.ts';

export const HOSTILE_NAME = '</script><img src=x>';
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
];
const LEAN = ['--disable-gpu', '--disable-quic', '--in-process-gpu', `--disable-features=${UNWANTED_FEATURES.join()}`];

interface Visit extends BrowserContextOptions {
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
  /** What the console may complain of. */
  tolerated?: RegExp;
  /** Collects the address of everything that the page asks for, itself included. */
  requests?: string[];
}

export type Open = (url: string, visit?: Visit) => Promise<Page>;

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
      await browser.close();
      rmSync(folder, { recursive: true });
    });
    const open: Open = async (url, { prepare, requests, tolerated, ...options } = {}) => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        reducedMotion: 'reduce',
        ...options,
      });
      const page = await context.newPage();
      const errors: string[] = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests?.push(request.url()));
      onTestFinished(async () => {
        await context.close();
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
