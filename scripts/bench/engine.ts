// Times are those of whole commands, from the start of the process to its end.
import { usableCores } from '../../src/files/cores.ts';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../../src/base/numerals.ts';
import { packagePath } from '../../src/files/package.ts';
import { withDatabase } from '../../src/store/database.ts';
import { entriesOf } from '../../src/store/runs.ts';
import { arena, CLI, start, startArena, succeeded } from '../lib/arena.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { hasReference, referencePlayouts } from './reference.ts';
import { usageOf } from './usage.ts';

export const SEARCH_BOTS = 'run mcts:playouts=300 alphabeta:depth=3 --seed 1';
/** Long enough that the 0.7 s of starting, which no worker shares, is a small part of it. */
export const SEARCH_RUN = `${SEARCH_BOTS} --games 1800`;

/** Plays into a database that is removed again. */
export async function secondsOf(folder: string, args: string): Promise<number> {
  const { seconds } = await arena(folder, `${args} --db once.db`);
  rmSync(join(folder, 'once.db'));
  return seconds;
}

/** Two random bots, since the games of a bot against itself would not be rated. */
function randomPair(folder: string): string {
  const source = readFileSync(packagePath('bots/random.ts'), 'utf8');
  writeFileSync(join(folder, 'rival.ts'), source.replace("name: 'random'", "name: 'rival'"));
  return 'random ./rival.ts';
}

export const throughput: Benchmark = async (context) => {
  const { folder } = context;
  const bots = randomPair(folder);
  const cases = [
    { game: 'duel', games: 1_000_000, playouts: 2_000_000, share: 10 },
    { game: 'trigony', games: 300_000, playouts: 300_000, share: 7 },
  ];
  for (const { game, games, playouts, share } of cases) {
    const ours = async (): Promise<number> =>
      games / (await secondsOf(folder, `run ${bots} --game ${game} --games ${games} --workers 2`));
    const native = (): Promise<number> => referencePlayouts(context, game, playouts);
    const [rate, nativeRate] = await medians(5, hasReference(context) ? [ours, native] : [ours]);
    show(`${game}, two random bots, two workers`, `${rounded(rate)} games/s`);
    if (!hasReference(context)) continue;
    const figure = `1/${rounded(nativeRate / rate)} of ${rounded(nativeRate)} playouts/s`;
    show(`${game}, beside the native program`, figure, { text: `1/${share}`, isMet: nativeRate / rate <= share });
  }
};

/** A large machine can play no more games than its one writer stores with a core to itself. */
export const writer: Benchmark = async ({ folder }) => {
  const games = 2_000_000;
  const { writerSeconds } = await usageOf(startArena(folder, `run ${randomPair(folder)} --games ${games}`));
  show("random games for each second of the writer's CPU", rounded(games / writerSeconds));
};

export const workers: Benchmark = async ({ folder }) => {
  const counts = [...new Set([1, 2, usableCores()])];
  const seconds = await medians(
    5,
    counts.map((count) => () => secondsOf(folder, `${SEARCH_RUN} --workers ${count}`)),
  );
  for (const [index, count] of counts.entries()) {
    const speedUp = seconds[0] / seconds[index];
    const target = count === 2 ? { text: '1.85', isMet: speedUp >= 1.85 } : undefined;
    show(
      `search bots, ${count} of ${usableCores()} cores`,
      `${rounded(seconds[index])} s, ${rounded(speedUp)} times one`,
      target,
    );
  }
};

export const scale: Benchmark = async ({ folder }) => {
  let smaller: { peakMb: number; seconds: number } | undefined;
  for (const games of [100_000, 1_000_000]) {
    const usage = await usageOf(startArena(folder, `run random random --games ${games} --workers 2 --db scale.db`));
    const bytes = statSync(join(folder, 'scale.db')).size / games;
    rmSync(join(folder, 'scale.db'));
    const size = `${rounded(games)} games`;
    show(size, `${rounded(usage.seconds)} s, ${rounded(usage.peakMb)} MB, ${rounded(bytes)} bytes a game`, {
      text: 'under 150 bytes',
      isMet: bytes < 150,
    });
    if (smaller) {
      const growth = usage.peakMb / smaller.peakMb;
      const figure = `${rounded(usage.seconds / smaller.seconds)} times the time, ${rounded(growth)} times the memory`;
      show(`${size} beside a tenth`, figure, { text: '1.3 in memory', isMet: growth <= 1.3 });
    }
    smaller = usage;
  }
};

export const ratings: Benchmark = async ({ folder }) => {
  const bots = Array.from({ length: 50 }, () => 'random').join(' ');
  const secondsAt = async (command: string): Promise<number> => {
    const { seconds, peakMb } = await usageOf(startArena(folder, command));
    show(
      `playing up to ${rounded(Number(command.split(' ').at(-1)))} games`,
      `${rounded(seconds)} s, ${rounded(peakMb)} MB`,
    );
    return (await medians(3, [async () => (await arena(folder, 'ratings')).seconds]))[0];
  };
  const million = await secondsAt(`run ${bots} --games 1000000`);
  show('arena ratings, 50 bots, 1,000,000 games', `${rounded(million)} s`, { text: '1 s', isMet: million <= 1 });
  const growth = (await secondsAt('resume --games 10000000')) / million;
  show('ten times the games', `${rounded(growth)} times as long`, { text: '10', isMet: growth <= 10 });
  rmSync(join(folder, 'results'), { recursive: true });
};

export const startup: Benchmark = async ({ folder }) => {
  const timed =
    (...args: string[]) =>
    async (): Promise<number> =>
      (await succeeded(start(process.execPath, args, folder))).seconds;
  const small = timed(CLI, 'run', 'greedy', 'random', '--games', '2');
  const [help, run, bare] = await medians(21, [timed(CLI, '--help'), small, timed('-e', '0')]);
  const beside = (seconds: number): string =>
    `${rounded(1000 * seconds)} ms, ${rounded(seconds / bare)} times node -e 0`;
  show('arena --help', beside(help), { text: 'under 3', isMet: help / bare < 3 });
  show('arena run greedy random --games 2', beside(run), { text: '4', isMet: run / bare <= 4 });
};

export const programs: Benchmark = async ({ folder }) => {
  writeFileSync(
    join(folder, 'quick.cjs'),
    `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
       const { legal, seed } = JSON.parse(line);
       require('node:fs').writeSync(1, JSON.stringify({ move: legal[seed % legal.length] }) + '\\n');
     });`,
  );
  const bot = 'exec:node quick.cjs';
  // Beside an idle core, each request and answer must also wake that core, which is dear on a virtual machine.
  for (const count of new Set([usableCores(), 1])) {
    const db = `exec-${count}.db`;
    const { cpuSeconds } = await usageOf(
      startArena(folder, `run --games 8000 --workers ${count} --db ${db}`, bot, bot),
    );
    const entries = withDatabase(join(folder, db), (database) => entriesOf(database, 1));
    const microseconds = (1e6 * cpuSeconds) / entries.reduce((sum, { moves }) => sum + moves, 0);
    show(`the arena's CPU for a program's move, ${counted(count, 'worker')}`, `${rounded(microseconds)} µs`, {
      text: 'under 60',
      isMet: microseconds < 60,
    });
  }
};
