import { Column } from './column.ts';
import { GameSet } from './duplicates.ts';

/** Which opening each round had, and which games were repeats of each other. */
export class RoundLog {
  /** Grown as needed: openings are often far fewer than rounds, and a small set stays in the cache. */
  readonly #openings = new GameSet();
  readonly #lines: GameSet;
  readonly #openingOfRound: Column;
  readonly #endOfRound: Column;
  readonly #lineOfGame: Column;
  readonly #copiesOfLine: Column;
  readonly #isVaried: Column;
  /** Of the round that is being played. */
  #opening = NaN;

  constructor(expectedGames = 0, expectedRounds = expectedGames) {
    this.#lines = new GameSet(expectedGames);
    this.#openingOfRound = new Column(expectedRounds);
    this.#isVaried = new Column(expectedRounds);
    this.#endOfRound = new Column(expectedRounds);
    this.#lineOfGame = new Column(expectedGames);
    this.#copiesOfLine = new Column(expectedGames);
  }

  /** Finished ones. */
  get rounds(): number {
    return this.#endOfRound.length;
  }

  get openings(): number {
    return this.#openings.size;
  }

  get differentGames(): number {
    return this.#lines.size;
  }

  /** By round, the number of its opening. */
  get openingOfRound(): Int32Array {
    return this.#openingOfRound.cells.subarray(0, this.rounds);
  }

  /** Takes an `Outcomes.openings` and a `lineKey`. A round has the opening of its first game. Returns whether it is new. */
  addGame(opening: number, line: number): boolean {
    if (this.#isVaried.length === this.rounds) {
      this.#openingOfRound.push(this.#openings.numberOf((this.#opening = opening)));
      this.#isVaried.push(0);
    }
    const number = this.#lines.numberOf(line);
    if (number === this.#copiesOfLine.length) this.#copiesOfLine.push(0);
    this.#lineOfGame.push(number);
    const isNew = this.#copiesOfLine.cells[number]++ === 0;
    if (isNew && opening !== this.#opening) this.#isVaried.cells[this.rounds] = 1;
    return isNew;
  }

  /** Makes adding the games with these lines quicker. */
  prefetch(lines: Float64Array): void {
    this.#lines.prefetch(lines);
  }

  endRound(): void {
    this.#endOfRound.push(this.#lineOfGame.length);
  }

  /** Whether the round has a new game that does not come from its opening, as happens from the empty board. */
  isVaried(round: number): boolean {
    return this.#isVaried.cells[round] === 1;
  }

  /** How often the game was played, itself included. */
  copiesOf(game: number): number {
    return this.#copiesOfLine.cells[this.#lineOfGame.cells[game]];
  }

  /** By round, the mean of `copiesOf` its games. */
  repeats(): Float32Array {
    const ends = this.#endOfRound.filled;
    const lines = this.#lineOfGame.cells;
    const repeats = new Float32Array(ends.length);
    if (this.differentGames === this.#lineOfGame.length) return repeats.fill(1);
    for (let round = 0, start = 0; round < ends.length; start = ends[round++]) {
      let copies = 0;
      for (let game = start; game < ends[round]; game++) {
        copies += this.copiesOf(game);
        // A round is one observation already, so its own games do not repeat each other.
        if (this.copiesOf(game) === 1) continue;
        for (let other = start; other < ends[round]; other++)
          if (other !== game && lines[other] === lines[game]) copies--;
      }
      repeats[round] = copies / (ends[round] - start);
    }
    return repeats;
  }
}
