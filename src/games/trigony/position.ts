import { lowestBit, nthBit32, popcount } from '../bits.ts';
import type { Move, NumberBuffer, Rules } from '../contract.ts';
import { scramble, type Rng } from '../rng.ts';
import { boardOf, type TrigonyBoard } from './geometry.ts';

export interface TrigonyRules extends Rules {
  readonly width: number;
  readonly height: number;
  /** The points for an area with no kitty-corner partner: 0 or 1. */
  readonly lone: number;
}

export const FREE = -1;
const ROOT = -1;
const SQUARE_BONUS = 16;

/**
 * The mechanics of Trigony, unchecked. Everything lives in one Int32Array, so that a copy is one
 * call: sets of areas as 32-bit words, and chains as a union-find in which the newest area of a
 * chain is its root, so that undoing a move only has to cut that root's children loose.
 *
 * Chains are most of a move's cost and decide no move's legality, so they catch up only when they are asked for.
 */
export class Position {
  readonly board: TrigonyBoard;
  readonly cells: Int32Array;
  ply = 0;
  turn = 0;

  readonly #players: number;
  readonly #lone: number;
  readonly #areas: number;
  readonly #links: Int16Array;
  readonly #words: number;
  // Offsets into `cells`, which starts with the owners. A board's spare area is always free.
  /** The owners as far as the chains have come. */
  readonly #members: number;
  readonly #parents: number;
  readonly #sizes: number;
  readonly #free: number;
  readonly #anyOptions: number;
  readonly #options: number;
  readonly #scores: number;
  readonly #history: number;
  #freeCount: number;
  /** The passes in a row that led here. */
  #passes = 0;
  #chainedPlies = 0;

  constructor({ players, width, height, lone }: TrigonyRules) {
    this.board = boardOf(width, height);
    const { areas, links } = this.board;
    this.#players = players;
    this.#lone = lone;
    this.#links = links;
    this.#freeCount = this.#areas = areas;
    this.#words = (areas >> 5) + 1;
    this.#members = areas + 1;
    this.#parents = this.#members + areas + 1;
    this.#sizes = this.#parents + areas;
    this.#free = this.#sizes + areas;
    this.#anyOptions = this.#free + this.#words;
    this.#options = this.#anyOptions + this.#words;
    this.#scores = this.#options + players * this.#words;
    this.#history = this.#scores + players;
    // All other seats may pass before each area is taken.
    this.cells = new Int32Array(this.#history + areas * players).fill(FREE, 0, this.#sizes);
    for (let area = 0; area < areas; area++) this.cells[this.#free + (area >> 5)] |= 1 << area;
  }

  get passes(): number {
    return this.#passes;
  }

  copyFrom(other: Position): void {
    this.cells.set(other.cells);
    this.ply = other.ply;
    this.turn = other.turn;
    this.#freeCount = other.#freeCount;
    this.#passes = other.#passes;
    this.#chainedPlies = other.#chainedPlies;
  }

  updateChains(): void {
    for (; this.#chainedPlies < this.ply; this.#chainedPlies++) {
      const move = this.moveAt(this.#chainedPlies);
      if (move !== this.#areas) this.#join(move, this.cells[move]);
    }
  }

  isOver(): boolean {
    return this.#freeCount === 0 || this.#passes === this.#players;
  }

  score(seat: number): number {
    this.updateChains();
    return this.cells[this.#scores + seat];
  }

  moveAt(ply: number): Move {
    return this.cells[this.#history + ply];
  }

  hasOption(seat: number, area: number): boolean {
    return (this.cells[this.#options + seat * this.#words + (area >> 5)] & (1 << area)) !== 0;
  }

  /** One word of the set of areas that `seat` may select. */
  selectable(seat: number, word: number): number {
    const { cells } = this;
    const own = cells[this.#options + seat * this.#words + word];
    return cells[this.#free + word] & (own | ~cells[this.#anyOptions + word]);
  }

  chainId(area: number): number {
    this.updateChains();
    return this.#rootOf(area);
  }

  chainSize(area: number): number {
    return this.cells[this.#sizes + this.chainId(area)];
  }

  generateAreas(buffer: NumberBuffer, start: number): number {
    let end = start;
    for (let word = 0; word < this.#words; word++) {
      for (let rest = this.selectable(this.turn, word); rest !== 0; rest &= rest - 1) {
        buffer[end++] = 32 * word + lowestBit(rest);
      }
    }
    return end - start;
  }

  randomMove(rng: Rng): Move {
    let count = 0;
    for (let word = 0; word < this.#words; word++) count += popcount(this.selectable(this.turn, word));
    if (count === 0) return this.#areas;
    for (let word = 0, n = rng.int(count); ; word++) {
      const bits = this.selectable(this.turn, word);
      const inWord = popcount(bits);
      if (n < inWord) return 32 * word + nthBit32(bits, n);
      n -= inWord;
    }
  }

  gain(area: number, seat: number): number {
    this.updateChains();
    let size = 1;
    let lost = 0;
    let first = ROOT;
    let second = ROOT;
    for (let slot = 3 * area; slot < 3 * area + 3; slot++) {
      if (this.cells[this.#links[slot]] !== seat) continue;
      const root = this.#rootOf(this.#links[slot]);
      if (root === first || root === second) continue;
      second = first;
      first = root;
      size += this.cells[this.#sizes + root];
      lost += this.#worth(this.cells[this.#sizes + root]);
    }
    return this.#worth(size) - lost + this.#squareBonus(area, seat);
  }

  play(move: Move): void {
    this.cells[this.#history + this.ply++] = move;
    if (move === this.#areas) this.#passes++;
    else this.#select(move, this.turn);
    if (++this.turn === this.#players) this.turn = 0;
  }

  undo(): void {
    const move = this.moveAt(--this.ply);
    this.turn = (this.turn === 0 ? this.#players : this.turn) - 1;
    const isChained = this.#chainedPlies > this.ply;
    if (isChained) this.#chainedPlies = this.ply;
    if (move !== this.#areas) {
      this.#release(move, this.turn);
      if (isChained) this.#split(move, this.turn);
    }
    let passes = 0;
    while (passes < this.ply && this.moveAt(this.ply - passes - 1) === this.#areas) passes++;
    this.#passes = passes;
  }

  /** A 53-bit hash of the owners, the turn and the passes in a row. */
  key(): number {
    let low = scramble(this.turn * 16 + this.#passes + 1);
    let high = scramble(low);
    for (let area = 0; area < this.#areas; area++) {
      low = Math.imul(low ^ (low >>> 15), 0x2c1b3c6d) + this.cells[area];
      high = Math.imul(high ^ (high >>> 13), 0x297a2d39) ^ this.cells[area];
    }
    return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);
  }

  #worth(size: number): number {
    return size === 1 ? this.#lone : size * size;
  }

  #rootOf(area: number): number {
    let root = area;
    while (this.cells[this.#parents + root] !== ROOT) root = this.cells[this.#parents + root];
    return root;
  }

  #squareBonus(area: number, seat: number): number {
    const { cells } = this;
    const members = this.#members;
    const others =
      (cells[members + (area ^ 1)] ^ seat) |
      (cells[members + (area ^ 2)] ^ seat) |
      (cells[members + (area ^ 3)] ^ seat);
    return others === 0 ? SQUARE_BONUS : 0;
  }

  #select(area: number, seat: number): void {
    const { cells } = this;
    const options = this.#options + seat * this.#words;
    for (let slot = 3 * area; slot < 3 * area + 3; slot++) {
      const neighbour = this.#links[slot];
      cells[options + (neighbour >> 5)] |= 1 << neighbour;
      cells[this.#anyOptions + (neighbour >> 5)] |= 1 << neighbour;
    }
    cells[area] = seat;
    cells[this.#free + (area >> 5)] ^= 1 << area;
    this.#freeCount--;
    this.#passes = 0;
  }

  #release(area: number, seat: number): void {
    this.cells[area] = FREE;
    for (let slot = 3 * area; slot < 3 * area + 3 && this.#links[slot] !== this.#areas; slot++) {
      this.#recountOptions(this.#links[slot], seat);
    }
    this.cells[this.#free + (area >> 5)] ^= 1 << area;
    this.#freeCount++;
  }

  #join(area: number, seat: number): void {
    const { cells } = this;
    let size = 1;
    let lost = 0;
    for (let slot = 3 * area; slot < 3 * area + 3; slot++) {
      const neighbour = this.#links[slot];
      if (cells[this.#members + neighbour] !== seat) continue;
      const root = this.#rootOf(neighbour);
      if (root === area) continue;
      cells[this.#parents + root] = area;
      size += cells[this.#sizes + root];
      lost += this.#worth(cells[this.#sizes + root]);
    }
    cells[this.#members + area] = seat;
    cells[this.#sizes + area] = size;
    cells[this.#scores + seat] += this.#worth(size) - lost + this.#squareBonus(area, seat);
  }

  #split(area: number, seat: number): void {
    const { cells } = this;
    cells[this.#members + area] = FREE;
    for (let slot = 3 * area; slot < 3 * area + 3; slot++) {
      let child = this.#links[slot];
      if (cells[child] !== seat) continue;
      for (let up = cells[this.#parents + child]; up !== ROOT && up !== area; up = cells[this.#parents + up])
        child = up;
      cells[this.#parents + child] = ROOT;
    }
    cells[this.#scores + seat] -= this.gain(area, seat);
  }

  #recountOptions(area: number, seat: number): void {
    const { cells } = this;
    const first = cells[this.#links[3 * area]];
    const second = cells[this.#links[3 * area + 1]];
    const third = cells[this.#links[3 * area + 2]];
    if (first === seat || second === seat || third === seat) return;
    cells[this.#options + seat * this.#words + (area >> 5)] &= ~(1 << area);
    if ((first & second & third) === FREE) cells[this.#anyOptions + (area >> 5)] &= ~(1 << area);
  }
}
