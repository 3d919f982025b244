// The built-in bots against the reference programs, `greedy` and other searches.
import { quote } from 'shell-quote';
import { interval, percent } from '../../src/base/numerals.ts';
import { packagePath } from '../../src/files/package.ts';
import type { TournamentResult } from '../../src/tournament/run.ts';
import { arena } from '../lib/arena.ts';
import { show, type BenchContext, type Benchmark } from './figures.ts';
import { referencePath } from './reference.ts';

// A reference program can think for a long time, and a forfeit would flatter our score.
const RUN = 'run --games 200 --seed 1 --watchdog 600000 --json';

async function match({ folder }: BenchContext, flags: string, ...bots: string[]): Promise<void> {
  const { stdout } = await arena(folder, `${RUN} ${flags}`, ...bots);
  for (const row of (JSON.parse(stdout) as TournamentResult).pools[0].ratings) {
    const { bot, elo, games, wins, draws, losses, forfeits, msPerMove } = row;
    const result = `+${wins} =${draws} -${losses}, score ${percent((wins + draws / 2) / games)}, first ${percent(wins / games)}`;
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

export const MATCHES: Record<string, Benchmark> = {
  'duel-ab': againstReference('alphabeta', 'duel', 'ab 6'),
  'duel-uct': againstReference('alphabeta', 'duel', 'uct 50000'),
  'trigony-uct': againstReference('mcts', 'trigony', 'uct 20000'),
  'duel-four': againstThreeGreedy('duel'),
  'trigony-four': againstThreeGreedy('trigony'),
  'duel-searches': againstOtherSearches,
};
