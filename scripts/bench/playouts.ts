// The kernel's playouts from the empty board, beside the reference programs'.
import { newState } from 'triangle-arena';
import { DUEL_PLAYOUTS, TREE_DEFAULTS } from '../../bots/lib/settings.ts';
import { loadTrigony } from '../../bots/lib/trigony-search.ts';
import { openKernel } from '../../src/analysis/engines.ts';
import { percent } from '../../src/base/numerals.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { referencePlayouts } from './reference.ts';

export const playouts: Benchmark = async (context) => {
  const kernel = await openKernel();
  const { calls } = kernel;
  kernel.setDuel(newState('duel'));
  loadTrigony(kernel, newState('trigony'), TREE_DEFAULTS);
  const cases = [
    {
      game: 'duel',
      count: 500_000,
      tune: (isInformed: boolean) =>
        calls.tuneDuelPlayouts(DUEL_PLAYOUTS.indexOf(isInformed ? 'greedy' : 'uniform'), 0, 0),
      playOut: () => calls.playOutDuel(),
    },
    {
      game: 'trigony',
      count: 60_000,
      tune: (isInformed: boolean) =>
        calls.tuneTrigonyPlayouts(isInformed ? TREE_DEFAULTS.samples : 1, TREE_DEFAULTS.reply),
      playOut: () => calls.playOutTrigony(),
    },
  ];
  for (const { game, count, tune, playOut } of cases) {
    const ours = (isInformed: boolean) => (): Promise<number> => {
      tune(isInformed);
      const start = performance.now();
      for (let done = 0; done < count; done++) playOut();
      return Promise.resolve((1000 * count) / (performance.now() - start));
    };
    const [theirs, uniform, informed] = await medians(5, [
      () => referencePlayouts(context, game, count),
      ours(false),
      ours(true),
    ]);
    const beside = (rate: number): string =>
      `${rounded(rate)} a second, ${percent(rate / theirs)} of ${rounded(theirs)}`;
    show(`${game}, uniform`, beside(uniform), { text: '50%', isMet: uniform >= theirs / 2 });
    show(`${game}, informed`, beside(informed));
  }
};
