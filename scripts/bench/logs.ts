import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Rng } from '../../src/games/rng.ts';
import { arena } from '../lib/arena.ts';
import { LADDER_FILE, logOf } from '../lib/logs.ts';
import { MATCHINGS, simulatePeople } from '../simulate/people.ts';
import { rounded, show, type Benchmark } from './figures.ts';

const PEOPLE = 100_000;
const COMMANDS = [
  'import log.jsonl --ladder ladder.json --skip-unfinished',
  'ratings --ladder ladder.json',
  'run level1 level2 --games 20',
  'ratings',
  'runs',
  'bots',
  'games',
  'games --bot player-77',
  'replay 1',
  'report',
  'export --out again.jsonl',
  'merge results/arena.db --db other.db',
];

/** The commands on a database with the log of 100,000 people, who play four games each on average. */
export const logs: Benchmark = async ({ folder }) => {
  const rng = new Rng(1);
  const { histories } = simulatePeople(PEOPLE, 2, MATCHINGS['each game near their strength'], rng);
  writeFileSync(join(folder, 'log.jsonl'), Array.from(logOf(histories, 0.1, rng)).join(''));
  writeFileSync(join(folder, 'ladder.json'), LADDER_FILE);
  for (const command of COMMANDS) show(command, `${rounded((await arena(folder, command)).seconds)} s`);
};
