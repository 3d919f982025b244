import { InputError } from '../../base/errors.ts';
import { lowestBit, nthBit32, popcount } from '../bits.ts';
import type { Move, NumberBuffer, Rules, State } from '../contract.ts';
import { scoresFromMover, seatsFromMover } from '../features.ts';
import { freezeClass } from '../freeze.ts';
import { scramble, type Rng } from '../rng.ts';
import { boardOf, type TrigonyBoard } from './geometry.ts';
import { trigonyText } from './text.ts';

export interface TrigonyRules extends Rules {
  readonly width: number;
  readonly height: number;
  /** The points for an area with no kitty-corner partner: 0 or 1. */
  readonly lone: number;
}

const FREE = -1;
const ROOT = -1;
const SQUARE_BONUS = 16;

/**
 * Areas are numbered `4 * (row * width + column) + side`, with sides north, east, south, west.
 *
 * Everything lives in one Int32Array, so that a copy is one call: sets of areas as 32-bit words, and chains as a
 * union-find in which the newest area of a chain is its root, so that undoing a move only has to cut that root's children
 * loose. Chains are most of a move's cost and decide no move's legality, so they catch up only when they are asked for.
 */
export class TrigonyState implements State {
  readonly #rules: TrigonyRules;
  readonly #board: TrigonyBoard;
  readonly #cells: Int32Array;
  readonly #players: number;
  readonly #lone: number;
  readonly #areas: number;
  readonly #links: Int16Array;
  readonly #words: number;
  // Offsets into the cells, which start with the owners. A board's spare area is always free.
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
  #ply = 0;
  #turn = 0;
  #playoutState: TrigonyState | undefined;
  /** How many moves nobody has taken back since the last `mirror` onto this state. */
  #untouched = 0;

  constructor(rules: TrigonyRules) {
    const { players, width, height, lone } = rules;
    this.#rules = rules;
    this.#board = boardOf(width, height);
    const { areas, links } = this.#board;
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
    this.#cells = new Int32Array(this.#history + areas * players).fill(FREE, 0, this.#sizes);
    for (let area = 0; area < areas; area++) this.#cells[this.#free + (area >> 5)] |= 1 << area;
  }

  static mirror(this: void, source: TrigonyState, target: TrigonyState, settled: number): void {
    const shared = Math.min(settled, target.#untouched);
    if (shared === 0 || target.#ply > shared) target.#copy(source);
    while (target.#ply < source.#ply) target.#advance(source.moveAt(target.#ply));
    target.#untouched = source.#ply;
  }

  get game(): 'trigony' {
    return 'trigony';
  }

  get rules(): TrigonyRules {
    return this.#rules;
  }

  get turn(): number {
    return this.#turn;
  }

  get ply(): number {
    return this.#ply;
  }

  get history(): Move[] {
    return Array.from({ length: this.#ply }, (_, ply) => this.moveAt(ply));
  }

  get moveRange(): number {
    return this.areaCount + 1;
  }

  get areaCount(): number {
    return this.#areas;
  }

  /** The move after the last area. */
  get passMove(): Move {
    return this.areaCount;
  }

  /** The passes in a row that led here. */
  get passes(): number {
    return this.#passes;
  }

  moveAt(ply: number): Move {
    return this.#cells[this.#history + ply];
  }

  /** The seat that owns an area, or -1. */
  owner(area: number): number {
    return this.#cells[area];
  }

  /** The seat that owns each area, or -1. */
  owners(): number[] {
    return Array.from(this.#cells.subarray(0, this.areaCount));
  }

  /** The one to three areas kitty-corner to an area; the one in its own square comes first. */
  neighbours(area: number): readonly number[] {
    return this.#board.neighbours[area];
  }

  /** The seats that hold an option on a free area, one bit a seat; 0 for an owned area. */
  options(area: number): number {
    let seats = 0;
    for (let seat = 0; seat < this.#rules.players; seat++) if (this.hasOption(seat, area)) seats |= 1 << seat;
    return seats;
  }

  hasOption(seat: number, area: number): boolean {
    const options = this.#cells[this.#options + seat * this.#words + (area >> 5)];
    return this.owner(area) === FREE && (options & (1 << area)) !== 0;
  }

  /** A number that the areas of one chain share, and no others; -1 for a free area. */
  chainId(area: number): number {
    this.#updateChains();
    return this.owner(area) === FREE ? -1 : this.#rootOf(area);
  }

  /** The number of areas in an area's chain; 0 for a free area. */
  chainSize(area: number): number {
    return this.owner(area) === FREE ? 0 : this.#cells[this.#sizes + this.chainId(area)];
  }

  legalMoves(): Move[] {
    const moves: Move[] = [];
    this.generateMoves(moves);
    return moves;
  }

  /** The pass comes last. */
  generateMoves(buffer: NumberBuffer, start = 0): number {
    if (this.isOver()) return 0;
    let end = start;
    for (let word = 0; word < this.#words; word++) {
      for (let rest = this.#selectable(this.#turn, word); rest !== 0; rest &= rest - 1) {
        buffer[end++] = 32 * word + lowestBit(rest);
      }
    }
    buffer[end++] = this.#areas;
    return end - start;
  }

  isLegal(move: Move): boolean {
    if (!Number.isInteger(move) || move < 0 || move > this.passMove || this.isOver()) return false;
    return move === this.passMove || (this.#selectable(this.#turn, move >> 5) & (1 << move)) !== 0;
  }

  /** With `seat`, what the free area would earn that seat. */
  gain(area: Move, seat: number = this.#turn): number {
    if (area === this.#areas) return 0;
    this.#updateChains();
    let size = 1;
    let lost = 0;
    let first = ROOT;
    let second = ROOT;
    for (let slot = 3 * area; slot < 3 * area + 3; slot++) {
      if (this.#cells[this.#links[slot]] !== seat) continue;
      const root = this.#rootOf(this.#links[slot]);
      if (root === first || root === second) continue;
      second = first;
      first = root;
      size += this.#cells[this.#sizes + root];
      lost += this.#worth(this.#cells[this.#sizes + root]);
    }
    return this.#worth(size) - lost + this.#squareBonus(area, seat);
  }

  play(move: Move): void {
    if (!this.isLegal(move)) throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
    this.#advance(move);
  }

  undo(): void {
    if (this.#ply === 0) throw new RangeError('There is no move to undo.');
    const move = this.moveAt(--this.#ply);
    this.#turn = (this.#turn === 0 ? this.#players : this.#turn) - 1;
    const isChained = this.#chainedPlies > this.#ply;
    if (isChained) this.#chainedPlies = this.#ply;
    if (move !== this.#areas) {
      this.#release(move, this.#turn);
      if (isChained) this.#split(move, this.#turn);
    }
    let passes = 0;
    while (passes < this.#ply && this.moveAt(this.#ply - passes - 1) === this.#areas) passes++;
    this.#passes = passes;
    if (this.#ply < this.#untouched) this.#untouched = this.#ply;
  }

  clone(): this {
    const copy = new TrigonyState(this.#rules);
    copy.copyFrom(this);
    return copy as this;
  }

  copyFrom(other: TrigonyState): void {
    // Once here, and not again in each of many copies.
    other.#updateChains();
    this.#copy(other);
    this.#untouched = 0;
  }

  isOver(): boolean {
    return this.#freeCount === 0 || this.#passes === this.#players;
  }

  score(seat: number): number {
    this.#updateChains();
    return this.#cells[this.#scores + seat];
  }

  /** A 53-bit hash of the owners, the turn and the passes in a row. */
  key(): number {
    let low = scramble(this.#turn * 16 + this.#passes + 1);
    let high = scramble(low);
    for (let area = 0; area < this.#areas; area++) {
      low = Math.imul(low ^ (low >>> 15), 0x2c1b3c6d) + this.#cells[area];
      high = Math.imul(high ^ (high >>> 13), 0x297a2d39) ^ this.#cells[area];
    }
    return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);
  }

  randomMove(rng: Rng): Move {
    let count = 0;
    for (let word = 0; word < this.#words; word++) count += popcount(this.#selectable(this.#turn, word));
    if (count === 0) return this.#areas;
    for (let word = 0, n = rng.int(count); ; word++) {
      const bits = this.#selectable(this.#turn, word);
      const inWord = popcount(bits);
      if (n < inWord) return 32 * word + nthBit32(bits, n);
      n -= inWord;
    }
  }

  playout(rng: Rng, scores: NumberBuffer): void {
    const state = (this.#playoutState ??= new TrigonyState(this.#rules));
    state.copyFrom(this);
    while (!state.isOver()) state.#advance(state.randomMove(rng));
    for (let seat = 0; seat < this.#players; seat++) scores[seat] = state.score(seat);
  }

  formatMove(move: Move): string {
    const name: string | undefined = this.#board.names[move];
    if (name === undefined) throw new RangeError(`${move} is no move; moves here are 0 to ${this.passMove}.`);
    return name;
  }

  parseMove(text: string): Move {
    const { byName, names, areas } = this.#board;
    const move = byName.get(text) ?? byName.get(text.trim().toLowerCase());
    if (move !== undefined) return move;
    throw new InputError(`"${text}" is no move on this board: write an area from a1n to ${names[areas - 1]}, or pass.`);
  }

  toData(): { owners: number[] } {
    return { owners: this.owners() };
  }

  /** For each seat the areas that it owns and those that it has an option on, then the scores and the passes. */
  features(): number[] {
    const owners = this.owners();
    const planes = seatsFromMover(this).flatMap((seat) => [
      ...owners.map((owner) => Number(owner === seat)),
      ...owners.map((_, area) => Number(this.hasOption(seat, area))),
    ]);
    return [...planes, ...scoresFromMover(this), this.passes];
  }

  toText(): string {
    return trigonyText(this.#rules.width, this.#rules.height, this.owners());
  }

  #copy(other: TrigonyState): void {
    this.#cells.set(other.#cells);
    this.#ply = other.#ply;
    this.#turn = other.#turn;
    this.#freeCount = other.#freeCount;
    this.#passes = other.#passes;
    this.#chainedPlies = other.#chainedPlies;
  }

  #advance(move: Move): void {
    this.#cells[this.#history + this.#ply++] = move;
    if (move === this.#areas) this.#passes++;
    else this.#select(move, this.#turn);
    if (++this.#turn === this.#players) this.#turn = 0;
  }

  #updateChains(): void {
    for (; this.#chainedPlies < this.#ply; this.#chainedPlies++) {
      const move = this.moveAt(this.#chainedPlies);
      if (move !== this.#areas) this.#join(move, this.#cells[move]);
    }
  }

  /** One word of the set of areas that `seat` may select. */
  #selectable(seat: number, word: number): number {
    const cells = this.#cells;
    const own = cells[this.#options + seat * this.#words + word];
    return cells[this.#free + word] & (own | ~cells[this.#anyOptions + word]);
  }

  #worth(size: number): number {
    return size === 1 ? this.#lone : size * size;
  }

  #rootOf(area: number): number {
    let root = area;
    while (this.#cells[this.#parents + root] !== ROOT) root = this.#cells[this.#parents + root];
    return root;
  }

  #squareBonus(area: number, seat: number): number {
    const cells = this.#cells;
    const members = this.#members;
    const others =
      (cells[members + (area ^ 1)] ^ seat) |
      (cells[members + (area ^ 2)] ^ seat) |
      (cells[members + (area ^ 3)] ^ seat);
    return others === 0 ? SQUARE_BONUS : 0;
  }

  #select(area: number, seat: number): void {
    const cells = this.#cells;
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
    this.#cells[area] = FREE;
    for (let slot = 3 * area; slot < 3 * area + 3 && this.#links[slot] !== this.#areas; slot++) {
      this.#recountOptions(this.#links[slot], seat);
    }
    this.#cells[this.#free + (area >> 5)] ^= 1 << area;
    this.#freeCount++;
  }

  #join(area: number, seat: number): void {
    const cells = this.#cells;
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
    const cells = this.#cells;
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
    const cells = this.#cells;
    const first = cells[this.#links[3 * area]];
    const second = cells[this.#links[3 * area + 1]];
    const third = cells[this.#links[3 * area + 2]];
    if (first === seat || second === seat || third === seat) return;
    cells[this.#options + seat * this.#words + (area >> 5)] &= ~(1 << area);
    if ((first & second & third) === FREE) cells[this.#anyOptions + (area >> 5)] &= ~(1 << area);
  }
}

freezeClass(TrigonyState);
