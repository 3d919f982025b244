// What shared luck saves. Each case is played again by bots that draw apart, as they would with numbers of their own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SprtResult } from '../../src/procedures/sprt.ts';
import type { TuningResult } from '../../src/procedures/tune/tune.ts';
import { startArena } from '../lib/arena.ts';
import { mean } from '../simulate/world.ts';
import { rounded, show, type Benchmark } from './figures.ts';

const SEEDS = Array.from({ length: 20 }, (_, at) => at + 1);

/** Greedy with random ties. From ply `from` on it counts the best reply too, and in one position of `slip` it errs. */
const GREEDY = `import { defineBot, Rng } from 'triangle-arena';
export default defineBot({
  params: { from: { default: 99 }, slip: { default: 0 }, apart: { default: false } },
  create({ params: { from, slip, apart }, rng: given }) {
    const rng = apart ? new Rng(given.int(2 ** 31)) : given;
    return {
      choose(state) {
        const moves = rng.shuffle(state.legalMoves());
        if (slip > 0 && state.key() % slip === 0) return moves[0];
        const values = moves.map((move) => {
          const gain = state.gain(move);
          if (state.ply < from) return gain;
          state.play(move);
          const reply = Math.max(0, ...state.legalMoves().map((next) => state.gain(next)));
          state.undo();
          return gain - reply;
        });
        return moves[values.indexOf(Math.max(...values))];
      },
    };
  },
});`;

const CHANGES = [
  { what: 'a better endgame, from ply 36', params: 'from=36', verdict: 'pass', most: 0.4 },
  { what: 'a slip in 1 position of 401', params: 'slip=401', verdict: 'fail', most: 1.1 },
  { what: 'a better endgame, from ply 28', params: 'from=28', verdict: 'pass', most: 1.1 },
];

async function overSeeds<Result>(folder: string, command: string): Promise<Result[]> {
  const results: Result[] = [];
  for (const seed of SEEDS) {
    const { stdout } = await startArena(folder, `${command} --seed ${seed} --json`).ended;
    results.push(JSON.parse(stdout) as Result);
  }
  return results;
}

export const luck: Benchmark = async ({ folder }) => {
  writeFileSync(join(folder, 'bot.ts'), GREEDY);
  for (const { what, params, verdict, most } of CHANGES) {
    const test = (apart: boolean): Promise<SprtResult[]> =>
      overSeeds(folder, `sprt ./bot.ts:${params},apart=${apart} ./bot.ts`);
    const both = [await test(false), await test(true)];
    const [shared, apart] = both.map((results) => mean(results.map(({ games }) => games)));
    const right = both.map((results) => results.filter((result) => result.verdict === verdict).length);
    const figure = `${rounded(shared)} games for ${rounded(apart)}, or ${rounded((100 * shared) / apart)}%`;
    const target = { text: `${Math.round(100 * most)}%`, isMet: shared <= most * apart };
    show(what, `${figure}; ${right.join(' and ')} of ${SEEDS.length} ${verdict}`, target);
  }
};

/** It moves at random with a chance that grows with its distance from 0.3 in each of three parameters. */
const MIS_SET = `import { defineBot, Rng } from 'triangle-arena';
const share = { default: 0.6, min: 0, max: 1 };
export default defineBot({
  params: { a: share, b: share, c: share, apart: { default: false } },
  create({ params: { a, b, c, apart }, rng: given }) {
    const rng = apart ? new Rng(given.int(2 ** 31), Math.round(1e6 * (a + 2 * b + 4 * c))) : given;
    const slip = ((a - 0.3) ** 2 + (b - 0.3) ** 2 + (c - 0.3) ** 2) / 5;
    return {
      choose(state) {
        const [chance, moves] = [rng.float(), rng.shuffle(state.legalMoves())];
        return chance < slip ? moves[0] : moves.reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));
      },
    };
  },
});`;

const TUNING_GAMES = [500, 1000, 2000, 4000];

export const tuningLuck: Benchmark = async ({ folder }) => {
  writeFileSync(join(folder, 'bot.ts'), MIS_SET);
  const distanceOf = (values: readonly number[]): number => mean(values.map((value) => (value - 0.3) ** 2));
  for (const games of TUNING_GAMES) {
    const gains: string[] = [];
    for (const apart of [false, true]) {
      const results = await overSeeds<TuningResult>(
        folder,
        `tune ./bot.ts:apart=${apart} --games ${games} --test-games 2`,
      );
      const left = mean(results.map(({ tuned }) => distanceOf(tuned.map((param) => param.tuned))));
      gains.push(`${rounded(100 * (1 - left / distanceOf([0.6])))}%`);
    }
    show(`slips that ${games} games remove, with shared luck and without`, gains.join(' and '));
  }
};
