// Who sat where, and what a seat's advantage does to a score.

/** Stands for a pair where both seats have the same bot. */
export const SAME_BOT = -1;

/** For each pair and each two seats, the results that the pair's first bot had in the one against the other. */
export class Seatings {
  readonly seats: number;
  /** Comparisons and half points, side by side. */
  #counts: Uint32Array;

  constructor(seats: number) {
    this.seats = seats;
    this.#counts = new Uint32Array(2 * seats * seats);
  }

  /** Pairs come in the order of their numbers. */
  add(pair: number, seat: number, otherSeat: number, points: number): void {
    const at = this.#indexOf(pair, seat, otherSeat);
    if (at >= this.#counts.length) {
      const larger = new Uint32Array(2 * this.#counts.length);
      larger.set(this.#counts);
      this.#counts = larger;
    }
    this.#counts[at]++;
    this.#counts[at + 1] += 2 * points;
  }

  forEach(pair: number, visit: (seat: number, otherSeat: number, comparisons: number, points: number) => void): void {
    const counts = this.#counts;
    for (let seat = 0, at = this.#indexOf(pair, 0, 0); seat < this.seats; seat++) {
      for (let otherSeat = 0; otherSeat < this.seats; otherSeat++, at += 2) {
        if (counts[at] > 0) visit(seat, otherSeat, counts[at], counts[at + 1] / 2);
      }
    }
  }

  /** Whether the two bots had each seat equally often, as in whole rounds. The seats then cancel. */
  isEven(pair: number): boolean {
    const counts = this.#counts;
    for (let seat = 1; seat < this.seats; seat++) {
      let surplus = 0;
      for (let other = 0; other < this.seats; other++)
        surplus += counts[this.#indexOf(pair, seat, other)] - counts[this.#indexOf(pair, other, seat)];
      if (surplus !== 0) return false;
    }
    return true;
  }

  #indexOf(pair: number, seat: number, otherSeat: number): number {
    return 2 * (((pair - SAME_BOT) * this.seats + seat) * this.seats + otherSeat);
  }
}

/** What is expected of a bot in one seat against a bot in another. */
export interface Expectation {
  readonly score: number;
  /** Of the score, for a unit of log odds in the bot's lead. */
  readonly slope: number;
  /** The same for the advantage of its seat. */
  readonly seatSlope: number;
}

/** By two seats, the score of the one less that of the other, between equal bots. `advantages` are in log odds. */
export function edgesOf(advantages: Float64Array): Float64Array[] {
  return Array.from(advantages, (own) => advantages.map((other) => Math.tanh((own - other) / 2)));
}

/**
 * A seat adds its advantage to a bot's log odds. Those are chosen so that the scores in this seating and in the
 * reverse one have the mean `evenScore`, which is a quadratic equation in tanh of half of them.
 */
export function expectationOf(evenScore: number, edge: number): Expectation {
  const lead = 2 * evenScore - 1;
  const rest = 1 - edge * edge;
  const root = (2 * lead * edge) / (rest + Math.sqrt(rest * rest + 4 * lead * lead * edge * edge));
  const variance = evenScore * (1 - evenScore);
  const scale = 1 / (1 - root * root * edge * edge);
  const slope = (variance * (1 - root) * (1 - root)) / (1 + root * root);
  return {
    score: evenScore + 2 * variance * edge * (1 - root * root) * scale,
    slope,
    seatSlope: slope * rest * (1 + root) * (1 + root) * scale,
  };
}
