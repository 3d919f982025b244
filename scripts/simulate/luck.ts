import { percent } from '../../src/base/numerals.ts';
import { Rng } from '../../src/games/rng.ts';
import type { SprtSettings, SprtStatus } from '../../src/stats/sprt.ts';
import { candidateAt, coverageOf, eloOf, slipCosting, testOf, type Candidate } from './cancelling.ts';
import { shareEnding } from './tests.ts';

const CANCELLING = [0, 0.5, 0.9, 0.99];
const GAIN: SprtSettings = { elo0: 0, elo1: 20, alpha: 0.05, beta: 0.05, model: 'normalized' };

/** As a strength check sets it up. */
const noLossOf = (margin: number): SprtSettings => ({
  elo0: -margin,
  elo1: 0,
  alpha: 0.05,
  beta: 0.01,
  model: 'logistic',
});

interface Row {
  readonly cells: string[];
  readonly holds: boolean;
}

export const luck = {
  titles: ['Test', 'Rounds that cancel', 'False passes', 'False fails', 'Inconclusive', 'Least coverage'],
  trials: 2000,
  *rows(seats: number, trials: number, seed: number): Iterable<Row> {
    const rng = new Rng(seed, seats);
    const tests = (candidate: Candidate, settings: SprtSettings): SprtStatus[] =>
      Array.from({ length: trials }, () => testOf(candidate, settings, rng));
    const rowOf = (name: string, settings: SprtSettings, weaker: Candidate, stronger: Candidate): Row => {
      const [ofWeaker, ofStronger] = [weaker, stronger].map((candidate) => tests(candidate, settings));
      const [passes, fails] = [shareEnding(ofWeaker, 'pass'), shareEnding(ofStronger, 'fail')];
      const coverages = [weaker, stronger].flatMap((each) =>
        [100, 1000].map((rounds) => coverageOf(each, rounds, trials, rng)),
      );
      const shares = [1 - weaker.differs, passes, fails, shareEnding([...ofWeaker, ...ofStronger], 'inconclusive')];
      const holds = Math.max(passes, fails) <= 0.06 && Math.min(...coverages) >= 0.92;
      return { cells: [name, ...[...shares, Math.min(...coverages)].map(percent)], holds };
    };
    for (const differs of CANCELLING.map((share) => 1 - share)) {
      // Rounds that seldom differ cannot cost much, so the margin is then half of the most that they can.
      const margin = Math.min(30, -eloOf({ seats, differs, wins: 0.25 }, 'logistic'));
      for (const [name, settings] of [
        ['gain', GAIN],
        ['no loss', noLossOf(margin)],
      ] as const) {
        const [weaker, stronger] = [settings.elo0, settings.elo1].map((elo) =>
          candidateAt(elo, settings.model, seats, differs),
        );
        yield rowOf(name, settings, weaker, stronger);
      }
    }
    for (const margin of [5, 30, 100]) {
      const slip = slipCosting(margin, seats);
      yield rowOf(`a slip of ${margin} Elo`, noLossOf(margin), slip, { ...slip, wins: 0.5 });
    }
  },
};
