// A strength check over four board sizes, with a fault on one of them and with none.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SuiteResult } from '../../src/procedures/regress/regress.ts';
import { startArena } from '../lib/arena.ts';
import { median, rounded, show, type Benchmark } from './figures.ts';

/** Greedy with random ties. On boards of the width `hurt` it passes once in ten moves. `apart` undoes shared luck. */
const BOT = `import { defineBot, Rng } from 'triangle-arena';
export default defineBot({
  params: { hurt: { default: 0 }, apart: { default: false } },
  create({ params: { hurt, apart }, rng: given }) {
    const rng = apart ? new Rng(given.int(2 ** 31)) : given;
    return {
      choose(state) {
        if (rng.int(10) === 0 && state.rules.width === hurt) return state.parseMove('pass');
        const moves = rng.shuffle(state.legalMoves().slice(0, -1));
        const gains = moves.map((move) => state.gain(move));
        return moves[gains.indexOf(Math.max(...gains))] ?? state.parseMove('pass');
      },
    };
  },
});`;
const SUITE = 'kind: strength\nbaseline: ./bot.ts\ngame: trigony\nsize: [3x3, 4x3, 5x3, 6x3]\n';

const CASES = [
  { what: 'a fault on 5x3 fails there alone', params: 'hurt=5', seeds: 20, failed: 'strength (5x3)', least: 19 },
  { what: 'an equal bot with other luck fails nowhere', params: 'apart=true', seeds: 100, failed: '', least: 97 },
];

export const combinations: Benchmark = async ({ folder }) => {
  writeFileSync(join(folder, 'bot.ts'), BOT);
  writeFileSync(join(folder, 'regress.yaml'), SUITE);
  for (const { what, params, seeds, failed, least } of CASES) {
    const results: SuiteResult[] = [];
    for (let seed = 1; seed <= seeds; seed++) {
      const command = `regress --bot ./bot.ts:${params} --seed ${seed} --db ${seed}.db --workers 1 --json`;
      results.push(JSON.parse((await startArena(folder, command).ended).stdout) as SuiteResult);
    }
    const namesOf = ({ checks }: SuiteResult, wanted: string): string =>
      checks.flatMap(({ name, verdict }) => (verdict === wanted ? name : [])).join();
    const right = results.filter((result) => namesOf(result, 'fail') === failed).length;
    const undecided = results.filter((result) => namesOf(result, 'inconclusive') !== '').length;
    const figure = `in ${right} of ${seeds} seeds, ${undecided} undecided, ${rounded(median(results.map(({ games }) => games)))} games`;
    show(what, figure, { text: String(least), isMet: right >= least });
  }
};
