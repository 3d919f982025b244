import { InputError } from '../../base/errors.ts';
import type { Move, NumberBuffer, State } from '../contract.ts';
import { scoresFromMover, seatsFromMover } from '../features.ts';
import { freezeClass } from '../freeze.ts';
import type { Rng } from '../rng.ts';
import { FREE, Position, type TrigonyRules } from './position.ts';
import { trigonyText } from './text.ts';

/** Areas are numbered `4 * (row * width + column) + side`, with sides north, east, south, west. */
export class TrigonyState implements State {
  readonly #rules: TrigonyRules;
  readonly #position: Position;
  #playoutPosition: Position | undefined;
  /** How many moves nobody has taken back since the last `mirror` onto this state. */
  #untouched = 0;

  constructor(rules: TrigonyRules) {
    this.#rules = rules;
    this.#position = new Position(rules);
  }

  static mirror(this: void, source: TrigonyState, target: TrigonyState, settled: number): void {
    const from = source.#position;
    const to = target.#position;
    const shared = Math.min(settled, target.#untouched);
    if (shared === 0 || to.ply > shared) to.copyFrom(from);
    while (to.ply < from.ply) to.play(from.moveAt(to.ply));
    target.#untouched = from.ply;
  }

  get game(): 'trigony' {
    return 'trigony';
  }

  get rules(): TrigonyRules {
    return this.#rules;
  }

  get turn(): number {
    return this.#position.turn;
  }

  get ply(): number {
    return this.#position.ply;
  }

  get history(): Move[] {
    return Array.from({ length: this.ply }, (_, ply) => this.moveAt(ply));
  }

  get moveRange(): number {
    return this.areaCount + 1;
  }

  get areaCount(): number {
    return this.#position.board.areas;
  }

  /** The move after the last area. */
  get passMove(): Move {
    return this.areaCount;
  }

  /** The passes in a row that led here. */
  get passes(): number {
    return this.#position.passes;
  }

  moveAt(ply: number): Move {
    return this.#position.moveAt(ply);
  }

  /** The seat that owns an area, or -1. */
  owner(area: number): number {
    return this.#position.cells[area];
  }

  /** The seat that owns each area, or -1. */
  owners(): number[] {
    return Array.from(this.#position.cells.subarray(0, this.areaCount));
  }

  /** The one to three areas kitty-corner to an area; the one in its own square comes first. */
  neighbours(area: number): readonly number[] {
    return this.#position.board.neighbours[area];
  }

  /** The seats that hold an option on a free area, one bit a seat; 0 for an owned area. */
  options(area: number): number {
    let seats = 0;
    for (let seat = 0; seat < this.#rules.players; seat++) if (this.hasOption(seat, area)) seats |= 1 << seat;
    return seats;
  }

  hasOption(seat: number, area: number): boolean {
    return this.owner(area) === FREE && this.#position.hasOption(seat, area);
  }

  /** A number that the areas of one chain share, and no others; -1 for a free area. */
  chainId(area: number): number {
    return this.owner(area) === FREE ? -1 : this.#position.chainId(area);
  }

  /** The number of areas in an area's chain; 0 for a free area. */
  chainSize(area: number): number {
    return this.owner(area) === FREE ? 0 : this.#position.chainSize(area);
  }

  legalMoves(): Move[] {
    const moves: Move[] = [];
    this.generateMoves(moves);
    return moves;
  }

  /** The pass comes last. */
  generateMoves(buffer: NumberBuffer, start = 0): number {
    if (this.isOver()) return 0;
    const areas = this.#position.generateAreas(buffer, start);
    buffer[start + areas] = this.passMove;
    return areas + 1;
  }

  isLegal(move: Move): boolean {
    const position = this.#position;
    if (!Number.isInteger(move) || move < 0 || move > this.passMove || position.isOver()) return false;
    return move === this.passMove || (position.selectable(position.turn, move >> 5) & (1 << move)) !== 0;
  }

  /** With `seat`, what the free area would earn that seat. */
  gain(move: Move, seat: number = this.turn): number {
    return move === this.passMove ? 0 : this.#position.gain(move, seat);
  }

  play(move: Move): void {
    if (!this.isLegal(move)) throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
    this.#position.play(move);
  }

  undo(): void {
    if (this.ply === 0) throw new RangeError('There is no move to undo.');
    this.#position.undo();
    if (this.ply < this.#untouched) this.#untouched = this.ply;
  }

  clone(): this {
    const copy = new TrigonyState(this.#rules);
    copy.copyFrom(this);
    return copy as this;
  }

  copyFrom(other: TrigonyState): void {
    // Once here, and not again in each of many copies.
    other.#position.updateChains();
    this.#position.copyFrom(other.#position);
    this.#untouched = 0;
  }

  isOver(): boolean {
    return this.#position.isOver();
  }

  score(seat: number): number {
    return this.#position.score(seat);
  }

  key(): number {
    return this.#position.key();
  }

  randomMove(rng: Rng): Move {
    return this.#position.randomMove(rng);
  }

  playout(rng: Rng, scores: NumberBuffer): void {
    const position = (this.#playoutPosition ??= new Position(this.#rules));
    this.#position.updateChains();
    position.copyFrom(this.#position);
    while (!position.isOver()) position.play(position.randomMove(rng));
    for (let seat = 0; seat < this.#rules.players; seat++) scores[seat] = position.score(seat);
  }

  formatMove(move: Move): string {
    const name: string | undefined = this.#position.board.names[move];
    if (name === undefined) throw new RangeError(`${move} is no move; moves here are 0 to ${this.passMove}.`);
    return name;
  }

  parseMove(text: string): Move {
    const { byName, names, areas } = this.#position.board;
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
}

freezeClass(TrigonyState);
