import { Command } from 'commander';
import { expect, test } from 'vitest';
import games from '../../src/cli/commands/games.ts';
import run from '../../src/cli/commands/run.ts';
import { rateResults, readRatings, resolvePool } from '../../src/library/index.ts';
import { settingsFrom } from '../../src/options/settings.ts';
import { sandbox } from '../support/arena.ts';

function parse(define: (command: Command) => void, flags: string) {
  const command = new Command().exitOverride().configureOutput({ outputError: () => {} });
  define(command);
  command.parseOptions(flags.split(' '));
  return command.opts();
}

test.each([
  [run, '--games 10 --games 20', '--games is given twice, with "10" and with "20"'],
  [run, '--book a.txt --book=b.txt', '--book is given twice'],
  [run, '--db results/arena.db --db b.db', '--db is given twice'],
  [run, '--rule lone=1 --rule Lone=0', 'The rule is given twice, and was 1 before'],
  [games, '--bot a --bot b', '--bot is given twice'],
  [games, '--forfeit --forfeit error', 'with no value and with "error"'],
])('a flag that would lose a value is refused (%#)', (define, flags, message) => {
  expect(() => parse(define, flags)).toThrow(message);
});

test('a flag that loses nothing may be repeated', () => {
  const flags = '--games 1000 --games 1_000 --notes --notes --rule lone=1 --rule width=3 --anchor a=0 --anchor b=1';
  expect(parse(run, flags)).toMatchObject({ games: 1000, rule: { lone: 1, width: 3 }, anchor: ['a=0', 'b=1'] });
  expect(parse(games, '--run 1,2 --run 5').run).toEqual([1, 2, 5]);
});

test('a rule that contradicts its own flag is refused', () => {
  expect(() => settingsFrom({ players: 3, rule: { players: 4 } })).toThrow('sets players to 4, and --players to 3');
  expect(() => settingsFrom({ game: 'trigony', size: '3x3', rule: { width: 4 } })).toThrow('and --size to 3');
});

test('each group takes an anchor, on the command line and in the library', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 4 --db a.db');
  await box.ok('run level1 level2 --games 4 --db a.db');
  const anchor = ['random=0', 'level1=1000'];
  const { pools } = await box.json(`ratings --db a.db --anchor ${anchor.join(' --anchor ')}`);
  const fixed = pools[0].ratings.filter((rating) => rating.fixed).map(({ bot, elo }) => `${bot}=${elo}`);
  expect(fixed.toSorted()).toEqual(anchor.toSorted());
  expect(await readRatings({ db: box.path('a.db'), anchor })).toEqual(pools);
  expect(await box.refused('report --db a.db --anchor random=0 --anchor greedy=9')).toContain('are in one group');
  box.write('run.yaml', 'bots: [greedy, random]\nanchor: { random: 0, greedy: 9 }');
  expect(await box.refused('run --config run.yaml')).toMatch(/run.yaml:2:9: .* are in one group/);
  const results = [{ seats: ['a', 'b'], scores: [1, 0] }];
  expect(() => rateResults(resolvePool('duel'), results, ['a=0', 'a=5'])).toThrow('anchored at both 0 and 5');
});
