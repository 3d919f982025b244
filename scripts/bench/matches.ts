// The built-in bots against the reference programs, `greedy` and other searches.
import { quote } from 'shell-quote';
import { interval, percent } from '../../src/base/numerals.ts';
import { packagePath } from '../../src/files/package.ts';
import type { TournamentResult } from '../../src/procedures/run.ts';
import { arena } from '../lib/arena.ts';
import { show, type BenchContext, type Benchmark } from './figures.ts';
import { referencePath } from './reference.ts';

// A reference program can think for a long time, and a forfeit would flatter our score.
const RUN = 'run --games 200 --seed 1 --watchdog 600000 --json';

async function match({ folder }: BenchContext, flags: string, ...bots: string[]): Promise<void> {
  const { stdout } = await arena(folder, `${RUN} ${flags}`, ...bots);
  for (const row of (JSON.parse(stdout) as TournamentResult).pools[0].ratings) {
    const { bot, elo, score, games, wins, draws, losses, forfeits, msPerMove } = row;
    const result = `+${wins} =${draws} -${losses}, score ${percent(score ?? NaN)}, first ${percent(wins / games)}`;
    show(
      bot,
      `${result}, ${Math.round(elo)} Elo (${interval(row)}), ${msPerMove?.toFixed(1)} ms a move, ${forfeits} forfeits`,
    );
  }
}

function againstReference(bot: string, game: string, kind: string): Benchmark {
  return (context) =>
    match(context, `--game ${game}`, bot, `exec:${quote([referencePath(context, game)])} bot ${kind}`);
}

function againstThreeGreedy(game: string): Benchmark {
  return (context) => match(context, `--game ${game} --players 4 --move-time 50`, 'mcts', 'greedy', 'greedy', 'greedy');
}

const againstOtherSearches: Benchmark = (context) => {
  const rivals = `${packagePath('scripts/bench/rival-search.ts')}:search=max-n/best-reply`;
  return match(context, '--players 4 --move-time 20 --time-margin 500 --anchor greedy=0', 'mcts', rivals, 'greedy');
};

const FIRST_RELEASE = '34e17a9';

function againstFirstRelease(bot: string, pool: string): Benchmark {
  const old = `${packagePath(`bots/${bot}.ts`)}@${FIRST_RELEASE}`;
  return (context) => match(context, `${pool} --move-time 40 --time-margin 1000`, 'strongest', old);
}

/** The last release whose `mcts` knew neither proofs nor `evaluate`. */
const SECOND_RELEASE = '19f02ae';

function inExampleGame(name: string): Benchmark {
  const old = `${packagePath('bots/mcts.ts')}@${SECOND_RELEASE}`;
  const game = packagePath(`examples/${name}.ts`);
  return (context) => match(context, '--move-time 20 --time-margin 1000', '--game', game, 'strongest', old);
}

/** One seat against the rest, who have a quarter of its nodes. */
function againstAQuarter(game: string, nodes: number): Benchmark {
  return async (context) => {
    for (const players of [3, 4]) {
      const bots = [nodes, nodes / 4].map((each) => `strongest:limit.nodes=${each}`);
      await match(context, `--game ${game} --players ${players} --format gauntlet`, ...bots);
    }
  };
}

export const MATCHES: Record<string, Benchmark> = {
  'strongest-duel': againstFirstRelease('alphabeta', '--game duel'),
  'strongest-5x5': againstFirstRelease('mcts', '--game trigony'),
  'strongest-8x8': againstFirstRelease('mcts', '--game trigony --size 8x8'),
  'connect-four': inExampleGame('connect-four'),
  'dots-and-boxes': inExampleGame('dots-and-boxes'),
  'duel-1000': againstAQuarter('duel', 1000),
  'duel-16000': againstAQuarter('duel', 16_000),
  'trigony-1000': againstAQuarter('trigony', 1000),
  'trigony-16000': againstAQuarter('trigony', 16_000),
  'duel-ab': againstReference('alphabeta', 'duel', 'ab 6'),
  'duel-uct': againstReference('alphabeta', 'duel', 'uct 50000'),
  'trigony-uct': againstReference('mcts', 'trigony', 'uct 20000'),
  'duel-four': againstThreeGreedy('duel'),
  'trigony-four': againstThreeGreedy('trigony'),
  'duel-searches': againstOtherSearches,
};
