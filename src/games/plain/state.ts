import { didYouMean, InputError } from '../../base/errors.ts';
import type { AnyRules, Move, NumberBuffer } from '../contract.ts';
import type { PositionState, Shape } from '../definition.ts';
import { commonFeatures } from '../features.ts';
import { freezeClass } from '../freeze.ts';
import type { Rng } from '../rng.ts';
import { movesTo, type Node } from './rulebook.ts';

/** The state of a game of plain functions. */
export class PlainState implements PositionState {
  #node: Node;
  /** By ply, the nodes of the line that `moveAt` was last asked about. */
  #path: Node[] | undefined;

  constructor(node: Node) {
    this.#node = node;
  }

  static mirror(this: void, source: PlainState, target: PlainState): void {
    target.#node = source.#node;
  }

  /** A quicker `play` of a legal move, for a state that only goes forward and is never asked for its key. */
  static advance(this: void, state: PlainState, move: Move): void {
    state.#node = state.#node.book.next(state.#node, move);
  }

  /** What stored line keys are made of. */
  static jsonOf(state: PlainState): string {
    return JSON.stringify(state.#node.position);
  }

  get game(): string {
    return this.#node.book.game;
  }

  get rules(): AnyRules {
    return this.#node.book.rules;
  }

  get position(): unknown {
    return this.#node.book.frozen(this.#node);
  }

  get turn(): number {
    return this.#node.book.turn(this.#node);
  }

  get ply(): number {
    return this.#node.ply;
  }

  get history(): Move[] {
    return movesTo(this.#node);
  }

  get moveRange(): number {
    return this.#node.book.names.length;
  }

  get evaluate(): PositionState['evaluate'] {
    // oxlint-disable-next-line unbound-method -- The caller calls it on this state, like any method.
    return this.#node.book.canEvaluate ? this.#evaluate : undefined;
  }

  moveAt(ply: number): Move {
    const path = (this.#path ??= []);
    path.length = this.#node.ply + 1;
    for (let node = this.#node; node.before && path[node.ply] !== node; node = node.before) path[node.ply] = node;
    return path[ply + 1]?.move;
  }

  legalMoves(): Move[] {
    return [...this.#node.book.legal(this.#node)];
  }

  generateMoves(buffer: NumberBuffer, start = 0): number {
    const legal = this.#node.book.legal(this.#node);
    for (let at = 0; at < legal.length; at++) buffer[start + at] = legal[at];
    return legal.length;
  }

  isLegal(move: Move): boolean {
    return this.#node.book.legal(this.#node).includes(move);
  }

  gain(move: Move): number {
    const turn = this.#node.book.turn(this.#node);
    return this.#node.book.scores(this.#after(move))[turn] - this.#node.book.scores(this.#node)[turn];
  }

  play(move: Move): void {
    this.#node = this.#after(move);
  }

  undo(): void {
    if (!this.#node.before) throw new RangeError('There is no move to undo.');
    this.#node = this.#node.before;
  }

  clone(): this {
    return new PlainState(this.#node) as this;
  }

  copyFrom(other: PlainState): void {
    PlainState.mirror(other, this);
  }

  isOver(): boolean {
    return this.#node.book.legal(this.#node).length === 0;
  }

  score(seat: number): number {
    return this.#node.book.scores(this.#node)[seat];
  }

  key(): number {
    return this.#node.key!;
  }

  randomMove(rng: Rng): Move {
    const legal = this.#node.book.legal(this.#node);
    return legal[rng.int(legal.length)];
  }

  playout(rng: Rng, scores: NumberBuffer): void {
    const final = this.#node.book.playOut(this.#node, rng);
    for (let seat = 0; seat < final.length; seat++) scores[seat] = final[seat];
  }

  formatMove(move: Move): string {
    const name: string | undefined = this.#node.book.names[move];
    if (name === undefined) throw new RangeError(`${move} is no move; moves here are 0 to ${this.moveRange - 1}.`);
    return name;
  }

  parseMove(text: string): Move {
    const move = this.#node.book.moveNamed(text);
    if (move !== undefined) return move;
    throw new InputError(`"${text}" is no move of ${this.game}.${didYouMean(text, this.#node.book.names)}`);
  }

  toText(): string {
    return this.#node.book.text(this.#node);
  }

  toData(): unknown {
    return this.#node.book.frozen(this.#node);
  }

  features(): number[] {
    return this.#node.book.features(this.#node) ?? commonFeatures(this);
  }

  /** Undefined for a game without `draw`. */
  toShapes(): readonly Shape[] | undefined {
    return this.#node.book.shapes(this.#node);
  }

  #evaluate(scores: NumberBuffer): void {
    const guesses = this.#node.book.guesses(this.#node);
    for (let seat = 0; seat < guesses.length; seat++) scores[seat] = guesses[seat];
  }

  #after(move: Move): Node {
    if (!this.#node.book.legal(this.#node).includes(move))
      throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
    return this.#node.book.after(this.#node, move);
  }
}

freezeClass(PlainState);
