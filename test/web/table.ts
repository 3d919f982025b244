// A person at the play page.
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { writeFiles } from '../../src/files/output.ts';
import { stateAfter, type Pool } from '../../src/games/index.ts';
import type { BundledOpponent } from '../../src/pages/opponents.ts';
import { assembleSite, PLAY_LINK } from '../../src/pages/site.ts';
import { button, expectSoon, field, shownMoves } from './browser.ts';

export const TWO_PEOPLE = { 'Sapphire is played by': 'Person' };

/** Gives the page's address on disk. */
export async function writePlayPage(folder: string, opponents: BundledOpponent[]) {
  const site = assembleSite([PLAY_LINK], opponents);
  const files = [...site.files, [PLAY_LINK.href, site.playPage([])]];
  await writeFiles(files.map(([name, text]) => [`${folder}/${name}`, text]));
  return pathToFileURL(`${folder}/${PLAY_LINK.href}`).href;
}

export const post = (page: Page, name: string) => page.locator(`[aria-label^="Post ${name}"]`);
export const area = (page: Page, name: string) => page.locator(`[aria-label^="${name},"]`);

export async function setUp(page: Page, choices: Record<string, string>) {
  await button(page, 'Setup').click();
  for (const [label, value] of Object.entries(choices)) await field(page, label).selectOption(value);
  await button(page, 'Apply').click();
}

export async function playMoves(page: Page, moves: string, how: 'click' | 'tap' = 'click') {
  for (const move of moves.split(' ')) {
    if (move === 'pass') await button(page, 'Pass')[how]();
    else if (move.includes('-')) for (const end of move.split('-')) await post(page, end)[how]();
    else await area(page, move)[how]();
  }
}

/** In a page: a computer moves as soon as it knows its move, without the pause that lets people follow. */
export function skipPauses() {
  const wait = setTimeout;
  Object.assign(globalThis, { setTimeout: (go: () => void, ms = 0) => wait(go, ms < 1000 ? 0 : ms) });
}

/** For `open`. */
export const NO_PAUSES = { script: skipPauses };

export const size = (width: number, height: number) => ({ 'Board width': `${width}`, 'Board height': `${height}` });

/** Plays the first legal move whenever a person is to move, and gives the final state. */
export async function playToTheEnd(page: Page, pool: Pool, how: 'click' | 'tap') {
  for (;;) {
    await expectSoon(() => page.locator('.headline').textContent()).not.toContain('thinking');
    const state = stateAfter(pool, await shownMoves(page));
    if (state.isOver()) return state;
    await playMoves(page, state.formatMove(state.legalMoves()[0]), how);
    await expectSoon(async () => (await shownMoves(page)).length).toBeGreaterThan(state.ply);
  }
}
