// What the games of each pair show by themselves.
import type { Link } from './bradley-terry.ts';
import { type Estimate, seatLead } from './estimate.ts';
import type { PairRepetition } from './pair-repetition.ts';
import { logistic } from './scale.ts';
import { edgesOf, expectationOf, type Seatings } from './seatings.ts';

/** In squared points: added to a scatter, so that a few rounds which agree by luck prove nothing. */
const ADDED_SCATTER = 1;

/** Score tests, which unlike the ratings' intervals grow surer all the way to a perfect score. */
export class PairTests {
  readonly #links: readonly Link[];
  readonly #seatings: Seatings;
  readonly #estimate: Estimate;
  /** By link, how many times repetition raises the variance of its results. */
  #designEffects: readonly number[] = [];

  /** Of `estimate` only the seats count. */
  constructor(links: readonly Link[], seatings: Seatings, estimate: Estimate) {
    this.#links = links;
    this.#seatings = seatings;
    this.#estimate = estimate;
  }

  /** By link, the score of equal bots in its seats. */
  scoresOfEquals(): number[] {
    return this.#links.map((_, link) => this.expectedScore(link, 0));
  }

  allowFor(repetitions: readonly PairRepetition[]): void {
    this.#designEffects = this.scoresOfEquals().map((score, link) =>
      repetitions[link].designEffect(this.#links[link].rated.scatter(score), ADDED_SCATTER),
    );
  }

  /** The score that a lead in log odds would give a link's first bot, in the seats that it had. */
  expectedScore(link: number, lead: number): number {
    return this.#seatings.isEven(link) ? logistic(lead) : this.#seated(link, lead).score;
  }

  /** The standard errors by which a link's first bot scored more than that. */
  excess(link: number, lead: number): number {
    const { rated } = this.#links[link];
    const seated = this.#seatings.isEven(link) ? undefined : this.#seated(link, lead);
    const score = seated?.score ?? logistic(lead);
    const ofRounds = (rated.scatter(score) + ADDED_SCATTER) * (this.#designEffects.at(link) ?? 1);
    const ofSeats = seated ? seatLead(this.#estimate, seated.slopes).variance : 0;
    return (rated.points - score * rated.comparisons) / Math.sqrt(ofRounds + ofSeats);
  }

  /** A link's expected score, and by seat the slope of its points in that seat's advantage. */
  #seated(link: number, lead: number): { score: number; slopes: Float64Array } {
    const edges = edgesOf(this.#estimate.advantages);
    const seated = { score: 0, slopes: new Float64Array(edges.length) };
    this.#seatings.forEach(link, (seat, other, comparisons) => {
      const { score, seatSlope } = expectationOf(logistic(lead), edges[seat][other]);
      seated.score += (comparisons * score) / this.#links[link].rated.comparisons;
      seated.slopes[seat] += comparisons * seatSlope;
      seated.slopes[other] -= comparisons * seatSlope;
    });
    return seated;
  }
}
