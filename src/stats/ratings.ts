import { InputError } from '../errors.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import { covarianceOf, fitStrengths, type Link } from './bradley-terry.ts';
import { type Matrix, varianceOfDifference } from './cholesky.ts';
import { findContradictions } from './contradictions.ts';
import { type Bound, findGroups, Tiers } from './groups.ts';
import type { Pair } from './pairs.ts';
import { Census, runPass, Surprises } from './passes.ts';
import type { Anchor, PairResult, PoolGames, PoolRatings, Rating } from './pool.ts';
import { type EloEstimate, eloEstimate, normalTail, rounded } from './scale.ts';
import { eloOfScore } from './score.ts';

export type * from './pool.ts';

/** The fit takes time in the cube of this. */
const MAX_RATED_BOTS = 2000;

type Totals = Pick<Pair, 'games' | 'comparisons' | 'points' | 'margin'>;

/** Here a bot is its place among those with games, in the order of their labels. */
interface Model {
  readonly labels: readonly string[];
  readonly links: readonly (Link & Totals)[];
  readonly strengths: Float64Array;
  readonly covariance: Matrix;
}

interface Standing extends EloEstimate {
  readonly place: number;
  readonly bound: Bound;
  readonly fixed: boolean;
}

/** Rates one pool. An anchor that has no games in it is left aside, since it may be meant for another pool. */
export function ratePool(input: PoolGames, options: { anchor?: Anchor } = {}): PoolRatings {
  const { game, rules } = input.pool;
  // Numbering the bots by label makes every sum, and so every figure, independent of the order of `input.bots`.
  const bots = input.bots.toSorted((a, b) => (a.bot < b.bot ? -1 : 1));
  const sorted = renumbered(input, bots);
  const census = runPass(sorted, new Census(sorted));
  const played = [...bots.keys()].filter((bot) => census.bots[bot].games > 0);
  if (played.length > MAX_RATED_BOTS) {
    throw new InputError(
      `At most ${MAX_RATED_BOTS} bots can be rated together, not ${played.length}. Choose fewer runs.`,
    );
  }
  const placeOf = new Int32Array(bots.length);
  for (const [place, bot] of played.entries()) placeOf[bot] = place;
  const labels = played.map((bot) => bots[bot].bot);
  const links = census.results.pairs.map(({ first, second, games, comparisons, points, margin, rated }) => {
    return { first: placeOf[first], second: placeOf[second], games, comparisons, points, margin, rated };
  });

  const groupOf = findGroups(played.length, links);
  const fit = fitStrengths(links, groupOf, rules.players);
  const surprises = runPass(sorted, new Surprises(census, placeOf, fit.strengths, rules.players));
  const covariance = covarianceOf(fit, links, surprises.scatter, rules.players);
  const model: Model = { labels, links, strengths: fit.strengths, covariance };

  const anchor = options.anchor && labels.includes(options.anchor.bot) ? options.anchor : null;
  const groups = standingsByGroup(model, groupOf, anchor);
  const means = meansByBot(model);
  const ratings = groups.flatMap((group, index) =>
    group.map(({ place, elo, low, high, bound, fixed }, rank): Rating => {
      const { bot, hash, params, limits, msPerMove, nodesPerMove } = bots[played[place]];
      const { games, wins, draws, forfeits } = census.bots[played[place]];
      const byReason = FORFEIT_REASONS.map((reason, code) => [reason, forfeits[code]] as const);
      return {
        bot,
        elo,
        low,
        high,
        games,
        wins,
        draws,
        losses: games - wins - draws,
        forfeits: forfeits.reduce((sum, count) => sum + count),
        forfeitsByReason: Object.fromEntries(byReason.filter(([, count]) => count > 0)),
        bound,
        fixed,
        group: index + 1,
        ...means[place],
        superiority: rank + 1 < group.length ? superiority(model, place, group[rank + 1].place) : null,
        hash,
        params,
        limits,
        msPerMove,
        nodesPerMove,
      };
    }),
  );
  return {
    game,
    rules,
    games: census.games,
    rounds: census.rounds,
    ratedRounds: census.ratedRounds,
    duplicates: census.duplicates,
    duplicateShare: rounded(census.duplicates / Math.max(1, census.games), 6),
    anchor,
    ratings,
    groups: groups.map((group) => group.map(({ place }) => labels[place])),
    pairs: crossTable(model, groups.flat()),
    seats: surprises.seats
      .filter((sums) => sums.rounds > 0)
      .map((sums, seat) => ({
        seat,
        score: rounded(sums.points / sums.comparisons, 4),
        ...eloOfScore(sums, rules.players),
      })),
    ...findContradictions(links, fit.strengths, labels),
  };
}

/** In Elo. Infinite while a figure is only a bound, or some bots cannot be compared. */
export function widestHalfInterval({ ratings, groups }: PoolRatings): number {
  if (groups.length !== 1 || ratings.length < 2 || ratings.some(({ bound }) => bound !== null)) return Infinity;
  return Math.max(...ratings.map(({ low, high }) => (high - low) / 2));
}

/** The same games, with the same bots in another order. */
function renumbered(input: PoolGames, bots: PoolGames['bots']): PoolGames {
  const indexOf = new Map(bots.map((bot, index) => [bot, index]));
  const newIndex = input.bots.map((bot) => indexOf.get(bot)!);
  return {
    pool: input.pool,
    games: input.games,
    bots,
    *chunks() {
      for (const { run, botOfEntry, outcomes } of input.chunks()) {
        yield { run, outcomes, botOfEntry: botOfEntry.map((bot) => newIndex[bot]) };
      }
    },
  };
}

/**
 * A group is measured from the anchor, or else from the mean of its core. A bot that lost every game
 * stays out of that mean, which it would make as uncertain as itself.
 */
function standingsByGroup(
  { labels, links, strengths, covariance }: Model,
  groupOf: Int32Array,
  anchor: Anchor | null,
): Standing[][] {
  const groups: number[][] = [];
  for (const [place, group] of groupOf.entries()) (groups[group] ??= []).push(place);
  groups.sort((a, b) => b.length - a.length);
  const tiers = new Tiers(labels.length, links);
  return groups.map((group) => {
    const anchored = group.find((place) => labels[place] === anchor?.bot);
    const core = anchored === undefined ? tiers.core(group) : [anchored];
    const origin = core ?? group;
    const overOrigin = (value: (place: number) => number): number =>
      origin.reduce((sum, place) => sum + value(place), 0) / origin.length;
    const withOrigin = (place: number): number => overOrigin((other) => covariance[place][other]);
    const originStrength = overOrigin((place) => strengths[place]);
    const originVariance = overOrigin(withOrigin);
    const offset = anchor && anchored !== undefined ? anchor.elo : 0;
    const bounds = tiers.bounds(group, core?.[0]);
    const standings = group.map((place, index): Standing => {
      const fixed = origin.length === 1 && origin[0] === place;
      const variance = fixed ? 0 : Math.max(0, covariance[place][place] - 2 * withOrigin(place) + originVariance);
      return {
        place,
        fixed,
        bound: bounds[index],
        ...eloEstimate(strengths[place] - originStrength, variance, offset),
      };
    });
    return standings.sort((a, b) => b.elo - a.elo);
  });
}

function superiority({ strengths, covariance }: Model, bot: number, other: number): number {
  const z = (strengths[bot] - strengths[other]) / Math.sqrt(varianceOfDifference(covariance, bot, other));
  return rounded(1 - normalTail(z), 4);
}

function meansByBot({ labels, links }: Model): Pick<Rating, 'score' | 'margin'>[] {
  const totals = labels.map(() => ({ comparisons: 0, points: 0, margin: 0 }));
  const add = (bot: number, comparisons: number, points: number, margin: number): void => {
    totals[bot].comparisons += comparisons;
    totals[bot].points += points;
    totals[bot].margin += margin;
  };
  for (const { first, second, comparisons, points, margin } of links) {
    add(first, comparisons, points, margin);
    add(second, comparisons, comparisons - points, -margin);
  }
  return totals.map(({ comparisons, points, margin }) =>
    comparisons === 0
      ? { score: null, margin: null }
      : { score: rounded(points / comparisons, 4), margin: rounded(margin / comparisons, 3) },
  );
}

function crossTable(model: Model, standings: readonly Standing[]): PairResult[] {
  const rankOf = new Int32Array(standings.length);
  for (const [rank, { place }] of standings.entries()) rankOf[place] = rank;
  return model.links
    .map(({ first, second, games, comparisons, points, margin }) =>
      rankOf[first] < rankOf[second]
        ? { bot: first, opponent: second, games, score: points / comparisons, margin: margin / comparisons }
        : { bot: second, opponent: first, games, score: 1 - points / comparisons, margin: -margin / comparisons },
    )
    .sort((a, b) => rankOf[a.bot] - rankOf[b.bot] || rankOf[a.opponent] - rankOf[b.opponent])
    .map(({ bot, opponent, games, score, margin }) => ({
      bot: model.labels[bot],
      opponent: model.labels[opponent],
      games,
      points: rounded(score * games, 2),
      margin: rounded(margin, 3),
      superiority: superiority(model, bot, opponent),
    }));
}
