import { InputError } from '../base/errors.ts';
import { barePool } from '../games/index.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import { findContradictions } from './contradictions.ts';
import { Tiers, type Bound } from './groups.ts';
import { Model } from './model.ts';
import { Census, runPass } from './passes.ts';
import type { Anchor, PairResult, PoolGames, PoolRatings, Rating, SeatAdvantage } from './pool.ts';
import { rankedBy } from './ranking.ts';
import { ELO_PER_LOGIT, rounded, scoreOfElo, superiorityOf, Z95, type EloEstimate, type Lead } from './scale.ts';

export type * from './pool.ts';

/** The fit takes time in the cube of this. */
export const MAX_RATED_BOTS = 2000;
/** In Elo: what seats must be worth to a bot to be named, and the doubt about that from which its rating is confounded. */
const SEATS = { notable: 5, confounding: 200 };

interface Standing extends EloEstimate {
  readonly place: number;
  readonly bound: Bound;
  readonly fixed: boolean;
  readonly ofSeats: Lead;
}

interface Fitted {
  readonly model: Model;
  readonly census: Census;
  /** By label. The census numbers them so. */
  readonly bots: PoolGames['bots'];
  /** By place in the model, each bot's number and its label. */
  readonly played: readonly number[];
  readonly labels: readonly string[];
}

export function modelOf(input: PoolGames): Fitted {
  // Numbering the bots by label makes every sum, and so every figure, independent of the order of `input.bots`.
  const bots = input.bots.toSorted((a, b) => (a.bot < b.bot ? -1 : 1));
  const sorted = renumbered(input, bots);
  const census = runPass(sorted, new Census(sorted));
  const played = [...bots.keys()].filter((bot) => census.bots[bot].lastGame >= 0);
  if (played.length > MAX_RATED_BOTS) {
    throw new InputError(
      `At most ${MAX_RATED_BOTS} bots can be rated together, not ${played.length}. Choose fewer runs, or add --latest.`,
    );
  }
  const labels = played.map((bot) => bots[bot].bot);
  return { model: new Model(sorted, census, played), census, bots, played, labels };
}

/** Rates one pool. An anchor that has no games in it is left aside, since it may be meant for another pool. */
export function ratePool(input: PoolGames, given: readonly Anchor[] = []): PoolRatings {
  const { model, census, bots, played, labels } = modelOf(input);
  const seatScores = scoresBySeat(census, input.pool.rules.players);
  const anchors = given.filter(({ bot }) => labels.includes(bot));
  const isListed = (label: string): boolean => input.listed?.has(label) ?? true;
  const groups = standingsByGroup(model, labels, anchors, (place) => isListed(labels[place]));
  const { contradictions, cycles } = findContradictions(model, labels);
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
        firstForfeit: null,
        bound,
        fixed,
        group: index + 1,
        ...means[place],
        scoreBySeat: seatScores[played[place]],
        superiority: rank + 1 < group.length ? superiorityOf(model.errorsOver(group[rank + 1].place)(place)) : null,
        hash,
        params,
        limits,
        msPerMove,
        nodesPerMove,
      };
    }),
  );
  const { rounds, openings, differentGames } = census.log;
  const { duplicates } = model;
  return {
    ...barePool(input.pool),
    rankBy: input.rankBy ?? 'place',
    games: census.games,
    rounds,
    openings,
    differentGames,
    duplicates,
    duplicateShare: rounded(duplicates / Math.max(1, census.games), 6),
    anchors,
    ratings,
    groups: groups.map((group) => group.map(({ place }) => labels[place])),
    pairs: crossTable(model, labels, groups.flat()),
    seats: rounds === 0 || model.areSeatsUnknown ? [] : seatAdvantages(model),
    ...unevenSeatsOf(groups.flat(), labels),
    contradictions: contradictions.filter(({ bot, opponent }) => isListed(bot) && isListed(opponent)),
    cycles: cycles.filter((cycle) => cycle.every(isListed)),
  };
}

/** In Elo, from a figure to the further end of its interval. Infinite while one is only a bound, or bots never met. */
export function widestHalfInterval({ ratings, groups }: PoolRatings): number {
  if (groups.length !== 1 || ratings.length < 2 || ratings.some(({ bound }) => bound !== null)) return Infinity;
  return Math.max(...ratings.map(({ elo, low, high }) => Math.max(high - elo, elo - low)));
}

/** The refusal of anchors that would each fix the same scale. */
export function rivalAnchors([one, other]: readonly Anchor[]): InputError {
  const cause =
    one.bot === other.bot
      ? `"${one.bot}" is anchored at both ${one.elo} and ${other.elo}.`
      : `The anchors "${one.bot}" and "${other.bot}" are in one group, where the games decide their gap.`;
  return Object.assign(new InputError(`${cause} Give one anchor for each group of bots that met.`), {
    option: 'anchor',
  });
}

/** The games as they are ranked, with the same bots in another order. */
function renumbered(input: PoolGames, bots: PoolGames['bots']): PoolGames {
  const indexOf = new Map(bots.map((bot, index) => [bot, index]));
  const newIndex = input.bots.map((bot) => indexOf.get(bot)!);
  return {
    pool: input.pool,
    games: input.games,
    bots,
    *chunks() {
      for (const { run, botOfEntry, outcomes } of input.chunks()) {
        yield { run, outcomes: rankedBy(outcomes, input.rankBy), botOfEntry: botOfEntry.map((bot) => newIndex[bot]) };
      }
    },
  };
}

/**
 * A group is measured from its anchor, or else from the mean of its core. A bot that lost every game
 * stays out of that mean, which it would make as uncertain as itself.
 */
function standingsByGroup(
  model: Model,
  labels: readonly string[],
  anchors: readonly Anchor[],
  isListed: (place: number) => boolean,
): Standing[][] {
  const groups: number[][] = [];
  for (const [place, group] of model.groupOf.entries()) (groups[group] ??= []).push(place);
  const sizeOf = (group: readonly number[]): number => group.filter(isListed).length;
  const tiers = new Tiers(labels.length, model.links);
  return groups
    .filter(sizeOf)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .map((whole) => {
      const group = whole.filter(isListed);
      const own = anchors.filter(({ bot }) => whole.includes(labels.indexOf(bot)));
      if (own.length > 1) throw rivalAnchors(own);
      const core = own.length === 0 ? tiers.core(group) : [labels.indexOf(own[0].bot)];
      const origin = core ?? group;
      const estimateOf = model.scaleFrom(origin, own[0]?.elo ?? 0);
      const bounds = tiers.bounds(group, core?.[0]);
      const standings = group.map((place, index): Standing => {
        const fixed = origin.length === 1 && origin[0] === place;
        return { place, fixed, bound: bounds[index], ...estimateOf(place) };
      });
      return standings.sort((a, b) => b.elo - a.elo);
    });
}

function seatAdvantages(model: Model): SeatAdvantage[] {
  return model.seatAdvantages().map((lead, seat) => ({ seat, score: rounded(scoreOfElo(lead.elo), 4), ...lead }));
}

function unevenSeatsOf(standings: readonly Standing[], labels: readonly string[]): Pick<PoolRatings, 'unevenSeats'> {
  const confounded = standings
    .filter(({ ofSeats }) => Z95 * ELO_PER_LOGIT * Math.sqrt(ofSeats.variance) > SEATS.confounding)
    .map(({ place }) => labels[place]);
  const isNotable = standings.some(({ ofSeats }) => ELO_PER_LOGIT * Math.abs(ofSeats.logit) > SEATS.notable);
  return isNotable || confounded.length > 0 ? { unevenSeats: { confounded } } : {};
}

function meansByBot({ groupOf, links }: Model): Pick<Rating, 'score' | 'margin'>[] {
  const totals = Array.from(groupOf, () => ({ comparisons: 0, points: 0, margin: 0 }));
  const add = (bot: number, comparisons: number, points: number, margin: number): void => {
    totals[bot].comparisons += comparisons;
    totals[bot].points += points;
    totals[bot].margin += margin;
  };
  for (const { first, second, margin, rated } of links) {
    add(first, rated.comparisons, rated.points, margin);
    add(second, rated.comparisons, rated.comparisons - rated.points, -margin);
  }
  return totals.map(({ comparisons, points, margin }) =>
    comparisons === 0
      ? { score: null, margin: null }
      : { score: rounded(points / comparisons, 4), margin: rounded(margin / comparisons, 3) },
  );
}

function scoresBySeat({ bots, results, seatings }: Census, seats: number): Rating['scoreBySeat'][] {
  const totals = bots.map(() => Array.from({ length: seats }, () => ({ comparisons: 0, points: 0 })));
  for (const { number, first, second } of results.pairs) {
    seatings.forEach(number, (seat, otherSeat, comparisons, points) => {
      totals[first][seat].comparisons += comparisons;
      totals[first][seat].points += points;
      totals[second][otherSeat].comparisons += comparisons;
      totals[second][otherSeat].points += comparisons - points;
    });
  }
  return totals.map((own) =>
    own.map(({ comparisons, points }) => (comparisons ? rounded(points / comparisons, 4) : null)),
  );
}

function crossTable(model: Model, labels: readonly string[], standings: readonly Standing[]): PairResult[] {
  const rankOf = new Int32Array(labels.length).fill(-1);
  for (const [rank, { place }] of standings.entries()) rankOf[place] = rank;
  return model.links
    .flatMap(({ first, second, games, margin, rated: { points, comparisons } }, link) => {
      if (rankOf[first] < 0 || rankOf[second] < 0) return [];
      const [bot, opponent, sign] = rankOf[first] < rankOf[second] ? [first, second, 1] : [second, first, -1];
      const superiority = superiorityOf(sign * model.pairTests.excess(link, 0));
      const score = sign > 0 ? points / comparisons : 1 - points / comparisons;
      return { bot, opponent, games, score, margin: (sign * margin) / comparisons, superiority };
    })
    .sort((a, b) => rankOf[a.bot] - rankOf[b.bot] || rankOf[a.opponent] - rankOf[b.opponent])
    .map(({ bot, opponent, games, score, margin, superiority }) => ({
      bot: labels[bot],
      opponent: labels[opponent],
      games,
      points: rounded(score * games, 2),
      margin: rounded(margin, 3),
      superiority,
    }));
}
