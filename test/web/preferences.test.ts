import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { button, expectCount, describeInBrowser, expectSoon, field, shownMoves } from './browser.ts';
import { playMoves, setUp, TWO_PEOPLE, writePlayPage } from './table.ts';

async function inPreferences(page: Page, change: () => Promise<unknown>) {
  await button(page, 'Preferences').click();
  await change();
  await button(page, 'Close').click();
}

/** Headless Chromium never puts a tab in the background. */
function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

describeInBrowser('preferences', (open, inFolder) => {
  let url: string;
  beforeAll(async () => {
    url = await writePlayPage(inFolder(), await builtinOpponents(['greedy']));
  });

  test('time counts without limit, pauses in menus, the demonstration and the background, and can be hidden', async () => {
    const page = await open(url, { prepare: (blank) => blank.clock.install() });
    const hourPasses = () => page.clock.fastForward('01:00:00');
    const expectHours = () =>
      expectSoon(async () => Math.floor(parseInt((await page.getByRole('timer').textContent())!) / 60));
    await expectHours().toBe(0);
    await hourPasses();
    await expectHours().toBe(1);
    for (const menu of ['Setup', 'Preferences', 'How to play']) {
      await button(page, menu).click();
      await hourPasses();
      await page.keyboard.press('Escape');
    }
    await setHidden(page, true);
    await hourPasses();
    await setHidden(page, false);
    await hourPasses();
    await expectHours().toBe(2);
    await playMoves(page, 'a1-a4');
    expect(await shownMoves(page)).toContain('a1-a4');
    await inPreferences(page, () => field(page, 'Show elapsed time').uncheck());
    await expectCount(page, '[role=timer]').toBe(0);
  });

  test('animation is reduced by the switch, and by the system setting', async () => {
    const page = await open(url, { reducedMotion: 'no-preference' });
    const expectAnimation = () =>
      expectSoon(() =>
        page
          .locator('.band')
          .first()
          .evaluate((band) => getComputedStyle(band).animationName),
      );
    await playMoves(page, 'a1-a4');
    await expectAnimation().toBe('appear');
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await expectAnimation().toBe('none');
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await inPreferences(page, () => field(page, 'Reduce animation').check());
    await expectAnimation().toBe('none');
  });

  test('sound starts muted, and has a switch and a volume', async () => {
    const listen = () => {
      const loudness: number[] = ((window as any).loudness = []);
      const set = Reflect.get(AudioParam.prototype, 'setValueAtTime');
      AudioParam.prototype.setValueAtTime = function (value, time) {
        loudness.push(value);
        return set.call(this, value, time);
      };
    };
    const page = await open(url, { script: listen });
    const expectHeard = () => expectSoon(() => page.evaluate('loudness'));
    await setUp(page, TWO_PEOPLE);
    await playMoves(page, 'a1-a4');
    await inPreferences(page, () => field(page, 'Sound').check());
    await playMoves(page, 'g1-g4');
    await expectHeard().toEqual([0.18]);
    await inPreferences(page, () => field(page, 'Volume').fill('100'));
    await page.evaluate('loudness.length = 0');
    await playMoves(page, 'd1-d4');
    await expectHeard().toEqual([0.3]);
  });

  test('only preferences are saved, and a match starts fresh', async () => {
    const page = await open(url);
    const stored = () =>
      page.evaluate(() => [Object.fromEntries(Object.entries(localStorage)), sessionStorage.length, document.cookie]);
    await inPreferences(page, () => field(page, 'Show elapsed time').uncheck());
    const before = await stored();
    expect(before).toEqual([{ 'triangle-arena-preferences': expect.stringContaining('"showTime":false') }, 0, '']);
    await playMoves(page, 'a1-a4');
    await expectSoon(() => shownMoves(page)).toHaveLength(2);
    expect(await stored()).toEqual(before);
    await page.reload();
    await expectCount(page, '.post').toBe(37);
    await expectCount(page, '.band, [role=timer]').toBe(0);
  });

  test('damaged preferences give way to the defaults', async () => {
    const page = await open(url);
    for (const damaged of ['{"showTime":0', '{"showTime":0}', 'null']) {
      await page.evaluate((text) => localStorage.setItem('triangle-arena-preferences', text), damaged);
      await page.reload();
      await expectCount(page, '[role=timer]').toBe(1);
    }
  });
});
