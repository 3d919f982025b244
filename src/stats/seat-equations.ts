// The part that the seats have in one step of the fit: each seat, like each bot, must score what is expected of it.
import { addDifference, dot, invertSmall, type Matrix, solve, zeroMatrix } from './cholesky.ts';
import { edgesOf, expectationOf, SAME_BOT, type Seatings } from './seatings.ts';

/** Information that holds an advantage at 0. */
const HELD = 1e15;
/** Results can favour a seat more than any advantage would. From this gap in log odds on, two seats are pushed together. */
const WALL = { gap: 6, steepness: 2 };

export interface SeatEvidence {
  /** Its pairs are the links, in order. */
  readonly seatings: Seatings;
  /** The results tell nothing of the seats, which are held equal. */
  readonly isUnknown: boolean;
  /** The imagined draws of two equal bots in each two seats. */
  readonly draws: number;
}

export interface SeatFit {
  /** By seat, in log odds over the last one. */
  readonly advantages: Float64Array;
  /** By seat and bot, how far the bot's strength falls for each unit of that seat's advantage. */
  readonly shifts: readonly Float64Array[];
  /** By seat and bot, the share of the bot's points above expectation that the seat loses when the bot is refitted. */
  readonly uptakes: readonly Float64Array[];
  /** The inverse of the information on the advantages that is left once the strengths are fitted. */
  readonly bread: Matrix;
}

/** A link's points above expectation, and their slope in its lead. */
export interface LinkTerms {
  surprise: number;
  weight: number;
}

function addCrossing(
  bySeat: readonly Float64Array[],
  seat: number,
  other: number,
  bot: number,
  rival: number,
  slope: number,
): void {
  bySeat[seat][bot] += slope;
  bySeat[seat][rival] -= slope;
  bySeat[other][bot] -= slope;
  bySeat[other][rival] += slope;
}

export class SeatEquations {
  readonly #evidence: SeatEvidence;
  readonly #advantages: Float64Array;
  readonly #edges: Matrix;
  readonly #gradient: Float64Array;
  readonly #information: Matrix;
  /** By seat and bot: the slope of the bot's points in the seat's advantage, and of the seat's in the bot's strength. */
  readonly #ofBots: Float64Array[];
  readonly #ofSeats: Float64Array[];

  constructor(evidence: SeatEvidence, advantages: Float64Array, bots: number) {
    const seats = advantages.length;
    this.#evidence = evidence;
    this.#advantages = advantages;
    this.#edges = edgesOf(advantages);
    this.#gradient = new Float64Array(seats);
    this.#information = zeroMatrix(seats);
    [this.#ofBots, this.#ofSeats] = [0, 0].map(() => Array.from(advantages, () => new Float64Array(bots)));
    this.addLink(SAME_BOT, 0, 0, 0.5, 0);
    for (let seat = 0; seat < seats; seat++) {
      for (let other = 0; other < seat; other++) this.#add(seat, other, evidence.draws, evidence.draws / 2, 0.5);
      if (evidence.isUnknown || seat === seats - 1) this.#information[seat][seat] += HELD;
    }
  }

  /** `drawShare` is its imagined draws for each comparison. Returns nothing where the seats cancel. */
  addLink(link: number, first: number, second: number, evenScore: number, drawShare: number): LinkTerms | undefined {
    const terms = link === SAME_BOT || this.#evidence.seatings.isEven(link) ? undefined : { surprise: 0, weight: 0 };
    this.#evidence.seatings.forEach(link, (seat, other, comparisons, points) => {
      const draws = drawShare * comparisons;
      const { surprise, weight, seatWeight } = this.#add(
        seat,
        other,
        comparisons + draws,
        points + draws / 2,
        evenScore,
      );
      addCrossing(this.#ofSeats, seat, other, first, second, weight);
      if (!terms) return;
      terms.surprise += surprise;
      terms.weight += weight;
      addCrossing(this.#ofBots, seat, other, first, second, seatWeight);
    });
    return terms;
  }

  /** Newton's step for the advantages, by the Schur complement. It corrects `botStep`, which was solved without them. */
  solve(factored: Matrix, botStep: Float64Array): { step: Float64Array; fit: SeatFit } {
    const ofSeats = this.#ofSeats;
    const [shifts, uptakes] = [this.#ofBots, ofSeats].map((rows) => rows.map((row) => solve(factored, row.slice())));
    const left = (): Matrix =>
      this.#information.map((row, seat) => row.map((cell, other) => cell - dot(ofSeats[seat], shifts[other])));
    const gradient = this.#gradient.map((cell, seat) => cell - dot(ofSeats[seat], botStep));
    const [bread, walled] = [invertSmall(left()), left()];
    // The wall only keeps the fit finite. It is no evidence, so the bread goes without it.
    for (const [seat, own] of this.#advantages.entries()) {
      for (const [other, theirs] of this.#advantages.entries()) {
        const push = Math.exp(WALL.steepness * (own - theirs - WALL.gap));
        gradient[seat] -= push;
        gradient[other] += push;
        addDifference(walled, seat, other, WALL.steepness * push);
      }
    }
    const step = Float64Array.from(invertSmall(walled), (row) => dot(row, gradient));
    for (const [seat, row] of shifts.entries()) row.forEach((shift, bot) => (botStep[bot] -= shift * step[seat]));
    return { step, fit: { advantages: this.#advantages, shifts, uptakes, bread } };
  }

  #add(
    seat: number,
    other: number,
    comparisons: number,
    points: number,
    evenScore: number,
  ): LinkTerms & { seatWeight: number } {
    const { score, slope, seatSlope } = expectationOf(evenScore, this.#edges[seat][other]);
    const surprise = points - comparisons * score;
    this.#gradient[seat] += surprise;
    this.#gradient[other] -= surprise;
    addDifference(this.#information, seat, other, comparisons * seatSlope);
    return { surprise, weight: comparisons * slope, seatWeight: comparisons * seatSlope };
  }
}
