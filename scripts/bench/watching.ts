// Sorting and searching a million games by their moves, beside a plain export of them.
import { arena, startArena } from '../lib/arena.ts';
import { rounded, show, type Benchmark } from './figures.ts';
import { usageOf, type Usage } from './usage.ts';

const [GAMES, FEWER] = [1_000_000, 250_000];
const POSITIONS = { duel: 'a1-a4 a1-d4', trigony: 'a1n c3s' };

export const watching: Benchmark = async ({ folder }) => {
  for (const [game, position] of Object.entries(POSITIONS)) {
    const usage = (args: string, ...more: string[]): Promise<Usage> =>
      usageOf(startArena(folder, `${args} --db ${game}.db`, ...more));
    const whole = 'export --sort comeback --out /dev/null';
    await arena(folder, `run random random --game ${game} --games ${FEWER} --seed 1 --db ${game}.db`);
    const small = await usage(whole);
    await arena(folder, `resume --games ${GAMES} --db ${game}.db`);
    const plain = await usage('export --out /dev/null');
    show(`${game}: export`, `${rounded(plain.cpuSeconds)} s of CPU, ${rounded(plain.peakMb)} MB`);
    const compare = (what: string, { cpuSeconds, peakMb }: Usage): void => {
      const ratio = cpuSeconds / plain.cpuSeconds;
      show(`${game}: ${what}`, `${rounded(ratio)} times that, ${rounded(peakMb)} MB`, {
        text: '10',
        isMet: ratio <= 10,
      });
    };
    for (const sort of ['comeback', 'close']) compare(`games --sort ${sort}`, await usage(`games --sort ${sort}`));
    compare('games --position', await usage('games --sort close', '--position', position));
    const large = await usage(whole);
    compare('a sorted export of all', large);
    const growth = large.peakMb / small.peakMb;
    show(`${game}: its memory, over that for a quarter`, rounded(growth), { text: '1.25', isMet: growth <= 1.25 });
  }
};
