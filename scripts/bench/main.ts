import { usableCores } from '../../src/files/cores.ts';
import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { messageOf } from '../../src/base/errors.ts';
import { scratchFolder } from '../lib/arena.ts';
import { combinations } from './combinations.ts';
import { programs, ratings, scale, startup, throughput, workers, writer } from './engine.ts';
import type { Benchmark } from './figures.ts';
import { judge } from './judge.ts';
import { history, upkeep } from './lasting.ts';
import { LADDERS } from './ladders.ts';
import { training, weights } from './learning.ts';
import { logs } from './logs.ts';
import { luck, tuningLuck } from './luck.ts';
import { MATCHES } from './matches.ts';
import { peer } from './peer.ts';
import { plain } from './plain.ts';
import { plainSolver } from './plain-search.ts';
import { playouts } from './playouts.ts';
import { queue } from './queue.ts';
import { SOLVER } from './solver.ts';
import { watching } from './watching.ts';

const USUAL = {
  startup,
  throughput,
  writer,
  plain,
  workers,
  programs,
  scale,
  ratings,
  history,
  upkeep,
  training,
  weights,
  queue,
  peer,
};
/** The others take long, or need the reference programs. */
const BENCHMARKS: Record<string, Benchmark> = {
  ...USUAL,
  combinations,
  watching,
  logs,
  luck,
  'tuning-luck': tuningLuck,
  playouts,
  judge,
  ...LADDERS,
  ...MATCHES,
  ...SOLVER,
  'plain-solver': plainSolver,
};

const command = new Command('npm run bench --')
  .addArgument(
    new Argument('[names...]', `the benchmarks to run (default: ${Object.keys(USUAL).join(', ')})`).choices(
      Object.keys(BENCHMARKS),
    ),
  )
  .option('--yardstick <dir>', 'take the reference programs duel and trigony from here, and compile none', (dir) =>
    resolve(dir),
  )
  .parse();

console.log(`${cpus()[0].model}, ${usableCores()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`);
for (const name of command.args.length > 0 ? command.args : Object.keys(USUAL)) {
  console.log(name);
  try {
    await BENCHMARKS[name]({ folder: scratchFolder(), ...command.opts<{ yardstick?: string }>() });
  } catch (error) {
    console.log(`  failed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
