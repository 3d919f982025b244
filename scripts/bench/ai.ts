// The built-in bots against the reference programs and against `greedy`, and their playout rates.
//   npx tsx scripts/bench/ai.ts --yardstick DIR [--only NAME]... [--games N]
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { quote } from 'shell-quote';
import { newState } from 'triangle-arena';
import { DUEL_PLAYOUTS, TREE_DEFAULTS } from '../../bots/lib/settings.ts';
import { loadTrigony } from '../../bots/lib/trigony-search.ts';
import { openKernel } from '../../src/lab/kernel.ts';
import { interval, percent } from '../../src/numerals.ts';
import { packagePath } from '../../src/paths.ts';
import type { TournamentResult } from '../../src/tournament/run.ts';
import { arena, scratchFolder } from '../lib/arena.ts';

const { values } = parseArgs({
  options: {
    yardstick: { type: 'string', default: '.' },
    only: { type: 'string', multiple: true },
    games: { type: 'string', default: '200' },
  },
});

const programPath = (game: string): string => resolve(values.yardstick, game);
const reference = (game: string, kind: string): string => `exec:${quote([programPath(game)])} bot ${kind}`;

async function match(...args: string[]): Promise<void> {
  // A reference program can think for a long time, and a forfeit would flatter our score.
  const flags = `--games ${values.games} --seed 1 --workers 1 --watchdog 600000 --json`;
  const { stdout } = await arena(scratchFolder(), `run ${flags}`, ...args);
  for (const row of (JSON.parse(stdout) as TournamentResult).pools[0].ratings) {
    const { bot, elo, low, high, games, wins, draws, losses, forfeits, msPerMove } = row;
    const result = `+${wins} =${draws} -${losses}, score ${percent((wins + draws / 2) / games)}, first ${percent(wins / games)}`;
    const rating = `${Math.round(elo)} Elo (${interval({ low, high })})`;
    console.log(`  ${bot}: ${result}, ${rating}, ${msPerMove?.toFixed(1)} ms a move, ${forfeits} forfeits`);
  }
}

function fourSeats(game: string): Promise<void> {
  return match('mcts', 'greedy', 'greedy', 'greedy', '--game', game, '--players', '4', '--move-time', '50');
}

function searches(): Promise<void> {
  const rivals = `${packagePath('scripts/bench/rival-search.ts')}:search=max-n/best-reply`;
  return match(
    'mcts',
    rivals,
    'greedy',
    ...'--players 4 --move-time 20 --time-margin 500 --anchor greedy=0'.split(' '),
  );
}

/** The best of three tries, since other work on the machine only ever slows one down. */
function bestRate(measure: () => number): number {
  return Math.round(Math.max(measure(), measure(), measure()));
}

function printRates(game: string, count: number, policies: Record<string, () => void>, playOut: () => void): void {
  const theirs = bestRate(() => {
    const output = execFileSync(programPath(game), ['playouts', String(count)], { encoding: 'utf8' });
    return (JSON.parse(output) as { perSecond: number }).perSecond;
  });
  console.log(`  ${game}, reference: ${theirs} a second`);
  for (const [policy, choose] of Object.entries(policies)) {
    choose();
    const ours = bestRate(() => {
      const start = performance.now();
      for (let done = 0; done < count; done++) playOut();
      return (1000 * count) / (performance.now() - start);
    });
    console.log(`  ${game}, ${policy}: ${ours} a second, ${percent(ours / theirs)} of the reference`);
  }
}

async function playouts(): Promise<void> {
  const kernel = await openKernel();
  const { calls } = kernel;
  kernel.setDuel(newState('duel'));
  const duel = (kind: 'uniform' | 'greedy') => () => calls.tuneDuelPlayouts(DUEL_PLAYOUTS.indexOf(kind), 0, 0);
  printRates('duel', 500_000, { uniform: duel('uniform'), greedy: duel('greedy') }, () => calls.playOutDuel());
  loadTrigony(kernel, newState('trigony'), TREE_DEFAULTS);
  const trigony = (samples: number) => () => calls.tuneTrigonyPlayouts(samples, TREE_DEFAULTS.reply);
  printRates('trigony', 60_000, { uniform: trigony(1), informed: trigony(TREE_DEFAULTS.samples) }, () =>
    calls.playOutTrigony(),
  );
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  playouts,
  'duel-ab': () => match('alphabeta', reference('duel', 'ab 6')),
  'duel-uct': () => match('alphabeta', reference('duel', 'uct 50000')),
  'trigony-uct': () => match('mcts', reference('trigony', 'uct 20000'), '--game', 'trigony'),
  'duel-four': () => fourSeats('duel'),
  'duel-searches': searches,
  'trigony-four': () => fourSeats('trigony'),
};

for (const name of values.only ?? Object.keys(BENCHMARKS)) {
  if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`--only takes ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(name);
  await BENCHMARKS[name]();
}
