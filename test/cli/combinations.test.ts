import { expect, test } from 'vitest';
import { describePool } from '../../src/games/index.ts';
import { poolsFrom } from '../../src/options/pool.ts';
import { combinedSettingsFrom } from '../../src/options/settings.ts';
import { sandbox } from '../support/arena.ts';

test('lists give every combination once, and a size only to the games that have one', () => {
  const options = { game: 'duel/Trigony', players: [2, 4, 2], size: ['3x3/ 4X4', '3×3'], rule: { Lone: [1] } };
  expect(poolsFrom(options).map(describePool)).toEqual([
    'Triangle Duel, 2 players',
    'Triangle Duel, 4 players',
    'Trigony 3x3, 2 players, lone=1',
    'Trigony 4x4, 2 players, lone=1',
    'Trigony 3x3, 4 players, lone=1',
    'Trigony 4x4, 4 players, lone=1',
  ]);
  expect(poolsFrom({ game: ['examples/connect-four.ts', 'duel', 'DUEL'] })).toHaveLength(2);
  expect(new Set(combinedSettingsFrom(options).map(({ seed }) => seed)).size).toBe(1);
});

test.each([
  [{ players: [] }, '--players has an empty list'],
  [{ players: [2, 5] }, 'takes players from 2 to 4, not 5'],
  [{ size: '3x3/5x5' }, 'does not apply to Triangle Duel'],
  [{ game: 'trigony', size: '3x3/' }, 'must be WIDTHxHEIGHT'],
  [{ game: 'duel/trigony', rule: { lome: [0, 1] } }, 'rule "lome"'],
  [{ players: [2, 3], rule: { players: 2 } }, 'sets players to 2, and --players to 2/3'],
  [{ game: 'trigony', players: [2, 3, 4], rule: { width: [3, 4, 5, 6, 7], height: [3, 4, 5, 6, 7] } }, 'limit is 64'],
  [{ game: 'trigony', size: '5x5/2x2', openingPlies: 20 }, 'Trigony 2x2, 2 players: --opening-plies'],
])('%j is refused', (options, message) => {
  expect(() => combinedSettingsFrom(options)).toThrow(message);
});

test('a command that takes one set of rules says so', async () => {
  const box = sandbox();
  box.write('a.yaml', 'game: trigony\nrule: { lone: [0, 1] }');
  for (const [command, option] of [
    ['sprt greedy random --players 2/3', '--players'],
    ['sprt --counts 1,2,3,4,5 --players 2 --players 3', '--players'],
    ['think greedy --game duel/trigony', '--game'],
    ['sprt greedy random --config a.yaml', 'a.yaml:2:7: --rule'],
    ['solve --game trigony --size 2x2,2x3', '--size'],
  ]) {
    expect(await box.refused(command)).toContain(`${option} has several values, but only run`);
  }
});
