// Who meets whom in which round, for the formats that do not look at results. Stored runs depend on all of it.
import { commonDivisor } from '../base/numerals.ts';
import { Rng } from '../games/rng.ts';
import { STREAMS } from '../match/settings.ts';
import type { Format } from '../store/runs.ts';

/** Up to this many tables, a round robin plays them all in turn. With more it samples them. */
const MAX_LISTED_TABLES = 500;

/** By number of seats, the ways to sit round a table, as positions. Neighbours in a list are mirror images. */
const CYCLIC_ORDERS: Readonly<Record<number, readonly string[]>> = {
  2: ['01'],
  3: ['012', '021'],
  4: ['0123', '0321', '0132', '0231', '0213', '0312'],
};

/** The bots of a round, and a count that goes up by one each time that they meet. */
interface CountedTable {
  readonly bots: readonly number[];
  readonly visit: number;
}

type Meetings = (round: number) => CountedTable;

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

function cycling(count: number, botsAt: (position: number) => readonly number[]): Meetings {
  // Tables start at different orders, so that a short run has all of them.
  return (round) => ({ bots: botsAt(round % count), visit: Math.floor(round / count) + (round % count) });
}

/** Table `position` of those that take `seats` bots in a row from a ring of `bots`. */
function fromRing(bots: number, seats: number, position: number): number[] {
  return range(seats).map((seat) => (position * seats + seat) % bots);
}

/** All pairs by the circle method, in which every bot plays once before any plays twice. */
function allPairs(bots: number): Meetings {
  const circle = bots - 1 + (bots % 2);
  const pairsPerStep = Math.floor(bots / 2);
  return cycling((bots * (bots - 1)) / 2, (position) => {
    const step = Math.floor(position / pairsPerStep);
    const distance = (position % pairsPerStep) + (bots % 2);
    return distance === 0 ? [step, bots - 1] : [(step + distance) % circle, (step + circle - distance) % circle];
  });
}

function combinations(bots: number, seats: number): number[][] {
  if (seats === 0) return [[]];
  return range(bots).flatMap((last) => combinations(last, seats - 1).map((others) => [...others, last]));
}

/** Every table once, each next one made of the bots that have played least. */
function allTables(bots: number, seats: number): Meetings {
  const left = combinations(bots, seats);
  const played = range(bots).fill(0);
  const tables = range(left.length).map(() => {
    const loads = left.map((table) => table.reduce((sum, bot) => sum + played[bot], 0));
    const [table] = left.splice(loads.indexOf(Math.min(...loads)), 1);
    for (const bot of table) played[bot]++;
    return table;
  });
  return cycling(tables.length, (position) => tables[position]);
}

/** Blocks of tables cut from a shuffled ring of all bots, in which each plays equally often. */
function sampledTables(bots: number, seats: number, seed: number): Meetings {
  const tablesPerBlock = bots / commonDivisor(bots, seats);
  let shuffled = { block: -1, ring: range(bots) };
  return (round) => {
    const block = Math.floor(round / tablesPerBlock);
    if (block !== shuffled.block) shuffled = { block, ring: new Rng(seed, block, STREAMS.tables).shuffle(range(bots)) };
    return { bots: fromRing(bots, seats, round % tablesPerBlock).map((place) => shuffled.ring[place]), visit: round };
  };
}

/** The different tables of a round robin. */
export function countTables(bots: number, seats: number): number {
  if (bots <= seats) return bots / commonDivisor(bots, seats);
  return range(seats).reduce((count, taken) => (count * (bots - taken)) / (taken + 1), 1);
}

export function countTablesIn(format: Format, bots: number, seats: number): number {
  return format === 'gauntlet' ? countTables(bots - 1, seats - 1) : countTables(bots, seats);
}

function meetingsOf(bots: number, seats: number, seed: number): Meetings {
  if (bots <= seats || seats === 1) {
    const tables = range(countTables(bots, seats)).map((position) => fromRing(bots, seats, position));
    return cycling(tables.length, (position) => tables[position]);
  }
  if (seats === 2) return allPairs(bots);
  return countTables(bots, seats) <= MAX_LISTED_TABLES ? allTables(bots, seats) : sampledTables(bots, seats, seed);
}

/**
 * Seats a table. Whoever follows a weak bot collects its gifts, so successive visits go through
 * all cyclic orders, or through seeded shuffles where those are too many.
 */
export function seatingOf({ bots, visit }: CountedTable, seed: number, round: number): readonly number[] {
  if (bots.length === 2) return bots;
  const orders = CYCLIC_ORDERS[bots.length];
  if (!orders) return new Rng(seed, round, STREAMS.seating).shuffle([...bots]);
  return Array.from(orders[visit % orders.length], (position) => bots[Number(position)]);
}

export type TableOf = (round: number) => readonly number[];

export function roundRobin(bots: number, seats: number, seed: number): TableOf {
  const meetingAt = meetingsOf(bots, seats, seed);
  return (round) => seatingOf(meetingAt(round), seed, round);
}

/** Bot 0 takes one seat at every table, and the others share the rest. */
export function gauntlet(bots: number, seats: number, seed: number): TableOf {
  const meetingAt = meetingsOf(bots - 1, seats - 1, seed);
  return (round) => {
    const { bots: others, visit } = meetingAt(round);
    return seatingOf({ bots: [0, ...others.map((bot) => bot + 1)], visit }, seed, round);
  };
}

/** Enough rounds that workers seldom wait for the last game of a generation. */
const LEAST_ROUNDS = { swiss: 8, adaptive: 32 };
/** How often the average bot plays, at the least, before the next plan. */
const LEAST_PASSES = { swiss: 1, adaptive: 4 };

/** The rounds that are planned at once. Stored runs depend on it. */
export function generationRounds(format: 'swiss' | 'adaptive', bots: number, seats: number): number {
  const tables = Math.max(1, Math.floor(bots / seats));
  return tables * Math.max(LEAST_PASSES[format], Math.ceil(LEAST_ROUNDS[format] / tables));
}
