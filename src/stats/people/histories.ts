// What people played, as the fit of their population reads it.
import { cached } from '../../base/maps.ts';

/** A person's result against one level in one game. */
export interface Encounter {
  readonly level: number;
  readonly isFirstSeat: boolean;
  /** From 0 to 1. Null for an abandoned game, which shows only which level was chosen. */
  readonly score: number | null;
  /** The level's share of the other seats. */
  readonly weight: number;
}

/** Oldest first. */
export type History = readonly Encounter[];

/** People whose histories say the same. */
export interface Cohort {
  size: number;
  /** The weight of each result that occurred, by `cellOf`. */
  readonly results: readonly (readonly [cell: number, weight: number])[];
  /** How much harder the levels were than others with the same past had: in the first game, and in all later ones. */
  readonly choices: readonly [first: number, later: number];
}

/** A cell is a level, a kind of seat, and a loss, a draw or a win. */
export const CELLS_PER_LEVEL = 6;
const SLIGHT_CORRELATION = 0.15;

function resultsOf(history: History): Cohort['results'] {
  const weights = new Map<number, number>();
  for (const { level, isFirstSeat, score, weight } of history) {
    // With more seats a score may lie between two results, and is then shared between them.
    for (let result = 0; score !== null && result < 3; result++) {
      const [cell, share] = [
        CELLS_PER_LEVEL * level + (isFirstSeat ? 0 : 3) + result,
        1 - Math.abs(2 * score - result),
      ];
      if (share > 0) weights.set(cell, (weights.get(cell) ?? 0) + share * weight);
    }
  }
  return [...weights];
}

/** A node of the tree of all histories. */
class Past {
  /** The people who went on from here, and the sum of the levels that they met next. */
  people = 0;
  sum = 0;
  #next: Map<number, Past> | undefined;

  after({ level, score }: Encounter, byResult: boolean): Past {
    const key = 4 * level + (!byResult ? 0 : score === null ? 3 : Math.round(2 * score));
    return cached((this.#next ??= new Map<number, Past>()), key, () => new Past());
  }
}

/** Whether results may steer the choice of levels. If they do not, the levels before and after a game go equally with its result. */
function mayFollowResults(histories: readonly History[]): boolean {
  let [games, products, squares] = [0, 0, 0];
  for (const history of histories) {
    for (let game = 1; game < history.length - 1; game++) {
      const change = history[game + 1].level - history[game - 1].level;
      products += change * (2 * (history[game].score ?? 0) - 1);
      squares += change ** 2;
      games++;
    }
  }
  return !(Math.abs(products) + 2 * Math.sqrt(squares) < SLIGHT_CORRELATION * Math.sqrt(games * squares));
}

/**
 * A level that the app chose by earlier results says nothing beyond them. One that people chose for themselves tells of
 * their strength. So a choice counts by how far it lies from the mean choice after the same past.
 */
export function cohortsOf(histories: readonly History[], levels: readonly number[]): Cohort[] {
  const [start, byResult] = [new Past(), mayFollowResults(histories)];
  for (const history of histories) {
    history.reduce((past, encounter) => {
      past.people++;
      past.sum += levels[encounter.level];
      return past.after(encounter, byResult);
    }, start);
  }
  const cohorts = new Map<string, Cohort>();
  return histories.map((history) => {
    const choices: [number, number] = [0, 0];
    history.reduce((past, encounter, game) => {
      choices[Math.min(game, 1)] += (levels[encounter.level] - past.sum / past.people) / (game + 1);
      return past.after(encounter, byResult);
    }, start);
    const results = resultsOf(history);
    const cohort = cached(cohorts, [choices, results].join(), () => ({ size: 0, results, choices }));
    cohort.size++;
    return cohort;
  });
}
