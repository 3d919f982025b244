import type { Outcomes } from '../match/outcomes.ts';
import type { Matrix } from './cholesky.ts';
import { gameKey, GameSet } from './duplicates.ts';
import type { Census, Pass } from './passes.ts';
import type { Sides } from './repetition.ts';
import type { RoundLog } from './round-log.ts';
import { logistic, pointsAgainst } from './scale.ts';
import type { SeatFit } from './seat-equations.ts';
import { edgesOf, expectationOf } from './seatings.ts';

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
  /** By two bots, the score of the first over an even share of the seats, and whether they had such a share. */
  readonly #evenScores: Matrix;
  readonly #isUneven: Uint8Array[];
  readonly #edges: Matrix;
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
    const { log, games, results } = census;
    const seats = fit.advantages.length;
    // Only the cells that are used take memory.
    this.byCell = new Float32Array(games * seats);
    this.bySeat = Array.from({ length: seats - 1 }, () => new Float32Array(log.rounds));
    this.#sideOfCell = new Int32Array(games * seats);
    this.#ends = new Int32Array(log.rounds);
    this.#log = log;
    this.#placeOf = placeOf;
    this.#evenScores = Array.from(strengths, (own) => strengths.map((other) => logistic(own - other)));
    this.#isUneven = Array.from(strengths, () => new Uint8Array(strengths.length));
    for (const { first, second, number } of results.pairs) {
      const [bot, other] = [placeOf[first], placeOf[second]];
      this.#isUneven[bot][other] = this.#isUneven[other][bot] = Number(!census.seatings.isEven(number));
    }
    this.#edges = edgesOf(fit.advantages);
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
    for (let seat = 0; seat < seats; seat++) {
      const bot = this.#placeOf[botOfEntry[entries[start + seat]]];
      if (cellOf[bot] < this.#firstCell) this.#sideOfCell[(cellOf[bot] = this.#cells++)] = bot;
      for (let otherSeat = 0; otherSeat < seat; otherSeat++) {
        const other = this.#placeOf[botOfEntry[entries[start + otherSeat]]];
        const points = pointsAgainst(ranks[start + seat], ranks[start + otherSeat]);
        const evenScore = this.#evenScores[bot][other];
        const { score } = expectationOf(evenScore, this.#edges[seat][otherSeat]);
        const surprise = points - (this.#isUneven[bot][other] === 0 ? evenScore : score);
        this.byCell[cellOf[bot]] += surprise;
        this.byCell[cellOf[other]] -= surprise;
        this.#ofSeat[seat] += points - score;
        this.#ofSeat[otherSeat] -= points - score;
      }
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
