import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dealer, dealingFor } from '../../src/tournament/dealer.ts';
import { countTables, gauntlet, roundRobin, type TableOf } from '../../src/tournament/tables.ts';

const firstRounds = (tableOf: TableOf, rounds: number) => Array.from({ length: rounds }, (_, round) => tableOf(round));

function tally(keys: unknown[]) {
  const counts = new Map<unknown, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts.values()];
}

const members = (table: readonly number[]) => table.toSorted((a, b) => a - b).join();
const followers = (table: readonly number[]) => table.map((bot, seat) => [bot, table[(seat + 1) % table.length]]);

test.each([
  [2, 2, 1],
  [7, 2, 21],
  [50, 2, 1225],
  [6, 3, 20],
  [7, 4, 35],
  [10, 8, 45],
])('%i bots at %i seats play each of the %i tables once a pass', (bots, seats, tables) => {
  expect(tally(firstRounds(roundRobin(bots, seats, 1), 2 * tables).map(members))).toEqual(Array(tables).fill(2));
});

test.each([
  [3, 3, 2],
  [5, 3, 20],
  [4, 4, 6],
  [6, 4, 90],
  [2, 3, 4],
  [3, 4, 18],
])('of %i bots at %i seats, each follows each other equally often in %i rounds', (bots, seats, rounds) => {
  const pairs = firstRounds(roundRobin(bots, seats, 1), rounds).flatMap(followers);
  const counts = tally(pairs.filter(([one, other]) => one !== other).map(String));
  expect(counts).toEqual(Array(bots * (bots - 1)).fill(counts[0]));
});

test('at any length of a run, all bots have had about as many seats', () => {
  const sizes = [fc.integer({ min: 2, max: 1000 }), fc.integer({ min: 2, max: 8 })] as const;
  const small = fc.tuple(fc.integer({ min: 2, max: 14 }), sizes[1]);
  const property = fc.property(fc.oneof(small, fc.tuple(...sizes)), fc.nat(600), ([bots, seats], rounds) => {
    const tables = firstRounds(roundRobin(bots, seats, 5), rounds);
    const counts = tally([...Array(bots).keys(), ...tables.flat()]);
    expect(counts).toHaveLength(bots);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);
    expect(tables.filter((table) => table.length !== seats || new Set(table).size !== Math.min(bots, seats))).toEqual(
      [],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('sampled tables let every pair meet about equally often', () => {
  const tables = firstRounds(roundRobin(30, 6, 1), 6000);
  const counts = tally(
    tables.flatMap((table) =>
      table.flatMap((bot) => table.filter((other) => other < bot).map((other) => `${bot} ${other}`)),
    ),
  );
  expect(counts).toHaveLength(435);
  expect(Math.max(...counts) / Math.min(...counts)).toBeLessThan(1.6);
});

test('in a gauntlet the first bot has one seat at every table', () => {
  expect(firstRounds(gauntlet(4, 2, 1), 4).map(members)).toEqual(['0,1', '0,2', '0,3', '0,1']);
  expect(members(gauntlet(2, 5, 1)(9))).toBe('0,1,1,1,1');
  expect(tally(firstRounds(gauntlet(5, 3, 1), 6).map(members))).toEqual(Array(6).fill(1));
});

test('a book is dealt whole before any line comes again, in a uniform shuffle', () => {
  const passes = Array.from({ length: 3000 }, (_, pass) => pass);
  const dealer = new Dealer([0, 1, 2], 1);
  const orders = passes.map((pass) => [0, 1, 2].map((offset) => dealer.deal([pass, offset])));
  expect(new Set(orders.map(members))).toEqual(new Set(['0,1,2']));
  expect(tally(orders.map(String)).filter((count) => Math.abs(count - 500) < 70)).toHaveLength(6);
});

test.each([
  [4, 2, 'in-step'],
  [15, 2, 'in-step'],
  [5, 3, 'in-step'],
  [2, 3, 'in-step'],
  [16, 2, 'staggered'],
  [10, 4, 'staggered'],
])('each table of %i bots in %i seats goes through the whole book, %s', (bots, seats, dealing) => {
  const book = [...Array(7).keys()];
  const dealer = new Dealer(book, 1, dealingFor('round-robin', bots, seats, book.length));
  const tableOf = roundRobin(bots, seats, 1);
  const linesByTable = new Map<string, number[]>();
  for (let round = 0; round < 14 * countTables(bots, seats); round++) {
    const table = members(tableOf(round));
    linesByTable.set(table, [...(linesByTable.get(table) ?? []), dealer.deal(tableOf(round))]);
  }
  const dealt = [...linesByTable.values()];
  expect(new Set(dealt.flatMap((lines) => [members(lines.slice(0, 7)), members(lines.slice(7))]))).toEqual(
    new Set([book.join()]),
  );
  expect(new Set(dealt.map(([first]) => first)).size).toBe(dealing === 'in-step' ? 1 : 7);
  expect(new Set(dealt.map(String)).size).toBe(dealing === 'in-step' ? 1 : 7);
});
