import { expect, test } from 'vitest';
import type { GameRecord } from '../../src/match/record.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import { renderRecord } from '../../src/text/record-text.ts';

const record: GameRecord = {
  id: 1,
  run: 1,
  index: 0,
  round: 0,
  game: 'duel',
  rules: { players: 3 },
  limits: NO_LIMITS,
  seats: ['a', 'b', 'c'],
  bots: ['a', 'b', 'c'].map((hash) => ({ hash, params: {} })),
  openingPlies: 0,
  moves: ['a1-a4'],
  scores: [0, 0, 0],
  ranks: [2, 2, 1],
  forfeits: [
    { seat: 0, ply: 0, reason: 'error', detail: 'First.' },
    { seat: 1, ply: 1, reason: 'error', detail: 'Second.' },
  ],
};

test('the referee stands in after a forfeit, but not after the one that stops the game', () => {
  const text = renderRecord(record);
  expect(text).toMatch(/a1-a4 .* by the referee/);
  expect(text).toContain('First.\nFrom there the referee');
  expect(text).toContain('Second.\n\n');
});
