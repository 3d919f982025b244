import type { Outcomes } from '../match/outcomes.ts';
import { gameKey, GameSet } from './duplicates.ts';
import type { Census, Pass } from './passes.ts';
import type { Sides } from './repetition.ts';
import type { RoundLog } from './round-log.ts';
import { logistic, pointsAgainst } from './scale.ts';
import type { SeatFit } from './seat-equations.ts';
import { edgesOf, expectationOf } from './seatings.ts';

/** What the fit expects of each two bots that met, in each two seats. */
interface Expectations {
  /** By two bots, where their scores start. A bot and itself have the first ones. */
  readonly starts: Int32Array[];
  /**
   * For each seat of the first bot and each earlier one of the other, two scores: the one that the bot is measured
   * against, which leaves out seats that cancel, and the one that its seat is.
   */
  readonly scores: Float32Array;
}

function expectationsOf(
  { results, seatings }: Census,
  placeOf: Int32Array,
  strengths: Float64Array,
  advantages: Float64Array,
): Expectations {
  const edges = edgesOf(advantages).flatMap((row, seat) => [...row.subarray(0, seat)]);
  const starts = Array.from(strengths, () => new Int32Array(strengths.length));
  const scores = new Float32Array(2 * edges.length * (1 + 2 * results.pairs.length));
  let at = 0;
  const add = (evenScore: number, isEven: boolean): number => {
    const start = at;
    for (const edge of edges) {
      const { score } = expectationOf(evenScore, edge);
      scores[at++] = isEven ? evenScore : score;
      scores[at++] = score;
    }
    return start;
  };
  add(0.5, true);
  for (const { first, second, number } of results.pairs) {
    const [bot, other, isEven] = [placeOf[first], placeOf[second], seatings.isEven(number)];
    starts[bot][other] = add(logistic(strengths[bot] - strengths[other]), isEven);
    starts[other][bot] = add(logistic(strengths[other] - strengths[bot]), isEven);
  }
  return { starts, scores };
}

/** A pass after the fit: how far each round is from what it predicts, by bot and by seat. */
export class Residuals implements Pass {
  /** By cell of `sides`, a bot's points above expectation in a round. */
  readonly byCell: Float32Array;
  /** By seat and round, the same less what the strengths would take up. The last seat is not fitted, and has none. */
  readonly bySeat: readonly Float32Array[];
  /** Games with the very moves of an earlier one. */
  duplicates = 0;
  readonly #log: RoundLog;
  readonly #repeated = new GameSet();
  readonly #placeOf: Int32Array;
  readonly #expected: Expectations;
  /** By seat, the bot of the current game. */
  readonly #bots: Int32Array;
  readonly #uptakes: SeatFit['uptakes'];
  readonly #ofSeat: Float64Array;
  readonly #ends: Int32Array;
  readonly #sideOfCell: Int32Array;
  /** By bot, its latest cell. */
  readonly #cellOf: Int32Array;
  #cells = 0;
  #firstCell = 0;
  #games = 0;
  #round = 0;

  /** `placeOf` leads from a bot of the pool to its place in `strengths`. */
  constructor(census: Census, placeOf: Int32Array, strengths: Float64Array, fit: SeatFit) {
    const { log, games } = census;
    const seats = fit.advantages.length;
    // Only the cells that are used take memory.
    this.byCell = new Float32Array(games * seats);
    this.bySeat = Array.from({ length: seats - 1 }, () => new Float32Array(log.rounds));
    this.#sideOfCell = new Int32Array(games * seats);
    this.#ends = new Int32Array(log.rounds);
    this.#log = log;
    this.#placeOf = placeOf;
    this.#expected = expectationsOf(census, placeOf, strengths, fit.advantages);
    this.#bots = new Int32Array(seats);
    this.#uptakes = fit.uptakes;
    this.#ofSeat = new Float64Array(seats);
    this.#cellOf = new Int32Array(strengths.length).fill(-1);
  }

  get sides(): Sides {
    return { count: this.#cellOf.length, ends: this.#ends, sideOfCell: this.#sideOfCell.subarray(0, this.#cells) };
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    if (this.#log.copiesOf(this.#games++) > 1 && !this.#repeated.add(gameKey(outcomes, game, botOfEntry))) {
      this.duplicates++;
    }
    const { seats, entries, ranks } = outcomes;
    const start = game * seats;
    const cellOf = this.#cellOf;
    const { starts, scores } = this.#expected;
    for (let seat = 0, seating = 0; seat < seats; seat++) {
      const bot = (this.#bots[seat] = this.#placeOf[botOfEntry[entries[start + seat]]]);
      if (cellOf[bot] < this.#firstCell) this.#sideOfCell[(cellOf[bot] = this.#cells++)] = bot;
      let ofBot = 0;
      let ofSeat = 0;
      for (let otherSeat = 0; otherSeat < seat; otherSeat++, seating += 2) {
        const other = this.#bots[otherSeat];
        const points = pointsAgainst(ranks[start + seat], ranks[start + otherSeat]);
        const at = starts[bot][other] + seating;
        ofBot += points - scores[at];
        ofSeat += points - scores[at + 1];
        this.byCell[cellOf[other]] -= points - scores[at];
        this.#ofSeat[otherSeat] -= points - scores[at + 1];
      }
      this.byCell[cellOf[bot]] += ofBot;
      this.#ofSeat[seat] += ofSeat;
    }
  }

  endRound(): void {
    for (let seat = 0; seat < this.bySeat.length; seat++) {
      let residual = this.#ofSeat[seat];
      for (let cell = this.#firstCell; cell < this.#cells; cell++)
        residual -= this.#uptakes[seat][this.#sideOfCell[cell]] * this.byCell[cell];
      this.bySeat[seat][this.#round] = residual;
      this.#ofSeat[seat] = 0;
    }
    this.#ends[this.#round++] = this.#firstCell = this.#cells;
  }
}
