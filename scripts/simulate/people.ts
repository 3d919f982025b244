// Simulated people of known strength play a few games each against a ladder.
import { percent } from '../../src/base/numerals.ts';
import { Rng } from '../../src/games/rng.ts';
import type { Encounter } from '../../src/stats/people/histories.ts';
import { Survey, type Estimate } from '../../src/stats/people/survey.ts';
import { eloOfShare, scoreOfElo } from '../../src/stats/scale.ts';
import { mean } from './world.ts';

export const LADDER = [0, 250, 500, 750];
/** Against people, the middle step is half as large. */
const TRUE_LEVELS = [0, 250, 375, 625];
const FIRST_SEAT = { share: 0.95, elo: 40 };
const MEAN_GAMES = 4;

type Matching = (strength: number, past: readonly Encounter[], rng: Rng) => number;

function nearest(levels: readonly number[], elo: number): number {
  const gaps = levels.map((level) => Math.abs(level - elo));
  return gaps.indexOf(Math.min(...gaps));
}

const byTaste: Matching = (strength, _, rng) => nearest(TRUE_LEVELS, strength + 150 * rng.normal());

const byResult: Matching = (_, past) => {
  const last = past.at(-1);
  return last ? Math.max(0, Math.min(LADDER.length - 1, last.level + Math.sign(last.score! - 0.5))) : 1;
};

export const MATCHINGS: Readonly<Record<string, Matching>> = {
  'at random': (_, __, rng) => rng.int(LADDER.length),
  'up after a win, down after a loss': byResult,
  'each game near their strength': byTaste,
  'one level near their strength': (strength, past, rng) => past[0]?.level ?? byTaste(strength, past, rng),
  'now by results, now by strength': (strength, past, rng) =>
    (past.length > 0 && rng.float() < 0.5 ? byResult : byTaste)(strength, past, rng),
};

/** Beginners, and a smaller group of experienced players. One game in ten is drawn. */
export function simulatePeople(
  count: number,
  seats: number,
  matching: Matching,
  rng: Rng,
): { strengths: number[]; histories: Encounter[][] } {
  const strengths = Array.from({ length: count }, () =>
    rng.float() < 0.7 ? -100 + 220 * rng.normal() : 480 + 200 * rng.normal(),
  );
  const histories = strengths.map((strength) => {
    const history: Encounter[] = [];
    do {
      const [level, isFirstSeat] = [matching(strength, history, rng), rng.float() < FIRST_SEAT.share];
      const lead = strength - TRUE_LEVELS[level] - (isFirstSeat ? 0 : FIRST_SEAT.elo);
      const luck = (): number => -Math.log(-Math.log(rng.float() || 0.5)) * eloOfShare(1 / (1 + Math.E ** -1));
      const own = lead + luck();
      const results = Array.from({ length: seats - 1 }, () => own - luck()).map((gap) =>
        Math.abs(gap) < 40 ? 0.5 : Number(gap > 0),
      );
      history.push({ level, isFirstSeat, score: mean(results), weight: 1 });
    } while (rng.float() > 1 / MEAN_GAMES);
    return history;
  });
  return { strengths, histories };
}

interface Finding {
  readonly error: number;
  readonly isCovered: boolean;
}

type Trial = Record<'scores' | 'shares' | 'steps', Finding[]> & { readonly seconds: number };

function trialOf(count: number, seats: number, matching: Matching, rng: Rng): Trial {
  const { strengths, histories } = simulatePeople(count, seats, matching, rng);
  const start = process.cpuUsage();
  const survey = new Survey(LADDER, histories);
  const { scores, suited, steps, belowLadder } = survey.figures;
  const seconds = process.cpuUsage(start).user / 1e6;
  const shareOf = (test: (strength: number) => number | boolean): number =>
    mean(strengths.map((each) => Number(test(each))));
  const against = (estimates: readonly Estimate[], truthOf: (at: number) => number): Finding[] =>
    estimates.map(({ value, low, high }, at) => {
      const truth = truthOf(at);
      return { error: Math.abs(value - truth), isCovered: low <= truth && truth <= high };
    });
  return {
    seconds,
    scores: against(scores, (at) => shareOf((strength) => scoreOfElo(strength - TRUE_LEVELS[at]))),
    shares: [
      ...against(suited, (at) => shareOf((strength) => nearest(TRUE_LEVELS, strength) === at)),
      ...against([belowLadder], () => shareOf((strength) => scoreOfElo(strength) < 0.2)),
    ],
    steps: against(steps, (at) => TRUE_LEVELS[at + 1] - TRUE_LEVELS[at]),
  };
}

export const people = {
  titles: ['People', 'Levels chosen', 'Score error', 'Share error', 'Step error', 'Coverage', 'CPU s'],
  trials: 8,
  *rows(seats: number, trials: number, seed: number): Iterable<{ cells: (string | number)[]; holds: boolean }> {
    for (const [count, share] of [
      [200, 1],
      [5000, 0.25],
      [100_000, 0.05],
    ]) {
      for (const [at, [name, matching]] of Object.entries(MATCHINGS).entries()) {
        const rng = new Rng(seed, count, at);
        const all = Array.from({ length: Math.ceil(share * trials) }, () => trialOf(count, seats, matching, rng));
        const kinds = (['scores', 'shares', 'steps'] as const).map((kind) => all.flatMap((trial) => trial[kind]));
        const [scores, shares, steps] = kinds.map((figures) => mean(figures.map(({ error }) => error)));
        const coverage = mean(kinds.flat().map(({ isCovered }) => Number(isCovered)));
        const seconds = mean(all.map((trial) => trial.seconds)).toFixed(1);
        yield {
          cells: [count, name, percent(scores), percent(shares), Math.round(steps), percent(coverage), seconds],
          holds: coverage >= 0.9,
        };
      }
    }
  },
};
