import { GameSet } from './duplicates.ts';

/** Whole numbers that are appended, at half the memory of an array. */
class Column {
  cells: Int32Array;
  length = 0;

  constructor(expected: number) {
    this.cells = new Int32Array(expected + 16);
  }

  push(value: number): void {
    if (this.length === this.cells.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[this.length++] = value;
  }

  get filled(): Int32Array {
    return this.cells.subarray(0, this.length);
  }
}

/** Which opening each round had, and which games were repeats of each other. */
export class RoundLog {
  /** Grown as needed: openings are often far fewer than rounds, and a small set stays in the cache. */
  readonly #openings = new GameSet();
  readonly #lines: GameSet;
  readonly #openingOfRound: Column;
  readonly #endOfRound: Column;
  readonly #lineOfGame: Column;
  readonly #copiesOfLine: Column;
  #hasOpenRound = false;

  constructor(expectedGames = 0, expectedRounds = expectedGames) {
    this.#lines = new GameSet(expectedGames);
    this.#openingOfRound = new Column(expectedRounds);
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
    if (!this.#hasOpenRound) this.#openingOfRound.push(this.#openings.numberOf(opening));
    this.#hasOpenRound = true;
    const number = this.#lines.numberOf(line);
    if (number === this.#copiesOfLine.length) this.#copiesOfLine.push(0);
    this.#lineOfGame.push(number);
    return this.#copiesOfLine.cells[number]++ === 0;
  }

  endRound(): void {
    this.#endOfRound.push(this.#lineOfGame.length);
    this.#hasOpenRound = false;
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
