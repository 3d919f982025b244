import { covarianceOf, type Fit, fitStrengths, type Link } from './bradley-terry.ts';
import type { Matrix } from './cholesky.ts';
import { type Estimate, leadsOver, seatCovarianceOf, seatDraws, seatLead, unknownSeatCovariance } from './estimate.ts';
import { findGroups } from './groups.ts';
import { repetitionOfPairs } from './pair-repetition.ts';
import { PairTests } from './pair-tests.ts';
import type { Pair } from './pairs.ts';
import { type Census, runPass } from './passes.ts';
import type { PoolGames } from './pool.ts';
import { allWonWeight, Repetition, scatterOf, type Sides } from './repetition.ts';
import { Residuals } from './residuals.ts';
import { type EloEstimate, eloOfLeads, type Lead, logistic } from './scale.ts';
import type { SeatFit } from './seat-equations.ts';

/** A prior that is heavier by less than this moves no strength enough to pay for another fit and another pass. */
const REFIT_WEIGHT = 1.1;

interface Fitted {
  readonly fit: Fit;
  readonly seatFit: SeatFit;
  readonly residuals: Residuals;
}

/** By bot, the variance of one result in the games that say most about it. */
function variancesOf(links: readonly Link[], strengths: Float64Array): Float64Array {
  const [information, sums] = [0, 0].map(() => new Float64Array(strengths.length));
  for (const { first, second, rated } of links) {
    const score = logistic(strengths[first] - strengths[second]);
    for (const bot of [first, second]) {
      information[bot] += rated.comparisons * score * (1 - score);
      sums[bot] += rated.comparisons * (score * (1 - score)) ** 2;
    }
  }
  return sums.map((sum, bot) => sum / information[bot]);
}

/** Each link's `weight`, from its own rounds. The sides of `ofBots` are the bots, and those of `meetings` the links. */
function weightsOf(links: readonly Link[], meetings: Sides, ofBots: Repetition, strengths: Float64Array): number[] {
  const [repeats, ofFirst, ofSecond] = [0, 0, 0].map(() => new Float64Array(links.length));
  const { ends, sideOfCell } = ofBots.sides;
  const openingRounds = new Float64Array(strengths.length);
  for (let round = 0, cell = 0, meeting = 0; round < ends.length; round++) {
    for (; cell < ends[round]; cell++) openingRounds[sideOfCell[cell]] = ofBots.openingRoundsOf(round, cell);
    for (; meeting < meetings.ends[round]; meeting++) {
      const link = meetings.sideOfCell[meeting];
      repeats[link] += ofBots.weights[round];
      ofFirst[link] += openingRounds[links[link].first];
      ofSecond[link] += openingRounds[links[link].second];
    }
  }
  const variances = variancesOf(links, strengths);
  return links.map(({ first, second, rated: { rounds } }, link) => {
    const allWon = Math.max(
      allWonWeight(ofFirst[link] / rounds, variances[first]),
      allWonWeight(ofSecond[link] / rounds, variances[second]),
    );
    return Math.max(repeats[link] / rounds, Math.min(rounds, allWon));
  });
}

/**
 * The strengths and seats of a pool, fitted twice: plainly, as if all rounds were independent, and warily. Every figure
 * is the plain one, and every interval holds both. Here a bot is its place among those with games.
 */
export class Model {
  readonly links: readonly (Link & Pick<Pair, 'games' | 'margin'>)[];
  readonly groupOf: Int32Array;
  /** Games with the very moves of an earlier one. */
  readonly duplicates: number;
  /** The seats were shared unevenly, and none ever finished ahead of an earlier one, or no advantages fit. */
  readonly areSeatsUnknown: boolean;
  readonly pairTests: PairTests;
  /** The plain one, and the wary one if anything was repeated. */
  readonly #estimates: Estimate[];

  /** `played` lists the bots of `input` that have games. */
  constructor(input: PoolGames, census: Census, played: readonly number[]) {
    const seats = input.pool.rules.players;
    const { log, seatings } = census;
    const placeOf = new Int32Array(input.bots.length);
    for (const [place, bot] of played.entries()) placeOf[bot] = place;
    const links = (this.links = census.results.pairs.map(({ first, second, games, margin, rated }) => {
      return { first: placeOf[first], second: placeOf[second], games, margin, rated, weight: 1, worth: 1 };
    }));
    const groupOf = (this.groupOf = findGroups(played.length, links));
    const isUneven = links.some((_, link) => !seatings.isEven(link));
    let isUnknown = isUneven && census.isInSeatOrder;

    const fitWith = (seatWeight: number): Fitted => {
      const evidence = { seatings, isUnknown, draws: seatWeight * seatDraws(seats) };
      const fit = fitStrengths(links, groupOf, seats, evidence);
      const seatFit = fit.seats as SeatFit;
      return {
        fit,
        seatFit,
        residuals: runPass(input, new Residuals(census, placeOf, fit.strengths, seatFit)),
      };
    };
    const estimateOf = ({ fit, seatFit, residuals }: Fitted, scatters: readonly Matrix[], seatWorth = 1): Estimate => ({
      ...seatFit,
      strengths: fit.strengths,
      covariances: scatters.map((scatter) => covarianceOf(fit, links, scatter, seats)),
      seatCovariance: isUnknown
        ? unknownSeatCovariance(seats)
        : seatCovarianceOf(seatFit, residuals.bySeat, census, seatWorth),
    });

    let plain = fitWith(1);
    if (isUneven && !plain.fit.isSettled) {
      isUnknown = true;
      plain = fitWith(1);
    }
    this.areSeatsUnknown = isUnknown;
    const { sides, byCell, duplicates } = plain.residuals;
    this.duplicates = duplicates;
    this.#estimates = [estimateOf(plain, [scatterOf(sides, byCell)])];
    this.pairTests = new PairTests(links, seatings, this.#estimates[0]);
    if (log.openings === log.rounds && log.differentGames === census.games) return;

    const meetings = census.meetings();
    const { pairs, ease } = repetitionOfPairs(log, meetings, meetings, this.pairTests.scoresOfEquals());
    this.pairTests.allowFor(pairs);
    const [ofBots, ofSeats] = [new Repetition(log, sides, ease), new Repetition(log)];
    const weights = weightsOf(links, meetings, ofBots, plain.fit.strengths);
    for (const [at, link] of links.entries()) link.weight = weights[at];
    const [seatWeight] = ofSeats.meanWeights;
    const wary = [seatWeight, ...weights].some((weight) => weight > REFIT_WEIGHT) ? fitWith(seatWeight) : plain;
    const { scatters, worths } = ofBots.judge(wary.residuals.byCell);
    for (const link of links) link.worth = Math.max(link.weight, Math.min(worths[link.first], worths[link.second]));
    const seatWorths = wary.residuals.bySeat.flatMap((residuals) => ofSeats.judge(residuals).worths);
    this.#estimates.push(estimateOf(wary, scatters, Math.max(...seatWorths)));
  }

  get strengths(): Float64Array {
    return this.#estimates[0].strengths;
  }

  /** Rates bots from the mean of `origin`, which lies at `offset` Elo. `ofSeats` is what the seats were worth. */
  scaleFrom(origin: readonly number[], offset: number): (bot: number) => EloEstimate & { ofSeats: Lead } {
    const scales = this.#estimates.map((estimate) => leadsOver(estimate, origin));
    return (bot) => {
      const leads = scales.map((leadOf) => leadOf(bot));
      return { ...eloOfLeads(leads, offset), ofSeats: leads[0].ofSeats };
    };
  }

  /** By seat, its lead over the mean of the others. */
  seatAdvantages(): EloEstimate[] {
    const { advantages } = this.#estimates[0];
    return Array.from(advantages, (_, seat) => {
      const factors = advantages.map((__, other) => (other === seat ? 1 : -1 / (advantages.length - 1)));
      return eloOfLeads(this.#estimates.map((estimate) => seatLead(estimate, factors)));
    });
  }

  /** The standard errors by which a bot leads `other`, by all games. */
  errorsOver(other: number): (bot: number) => number {
    const scales = this.#estimates.map((estimate) => leadsOver(estimate, [other]));
    return (bot) => {
      const [plain, wary = plain] = scales
        .map((leadOf) => leadOf(bot))
        .map(({ logit, variance }) => logit / Math.sqrt(variance));
      return plain * wary > 0 ? Math.sign(plain) * Math.min(Math.abs(plain), Math.abs(wary)) : 0;
    };
  }
}
