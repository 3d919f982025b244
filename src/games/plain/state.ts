import { didYouMean, InputError } from '../../base/errors.ts';
import type { AnyRules, Move, NumberBuffer } from '../contract.ts';
import type { PositionState, Shape } from '../definition.ts';
import { commonFeatures } from '../features.ts';
import { freezeClass } from '../freeze.ts';
import { scramble, type Rng } from '../rng.ts';
import type { Node, Rulebook } from './rulebook.ts';

/** The state of a game of plain functions: the positions from the start to now. */
export class PlainState implements PositionState {
  readonly #book: Rulebook;
  readonly #path: Node[];
  #node: Node;

  constructor(book: Rulebook) {
    this.#book = book;
    this.#path = [(this.#node = book.start)];
  }

  /** Two paths that share a node share all before it. */
  static mirror(this: void, source: PlainState, target: PlainState): void {
    const [from, to] = [source.#path, target.#path];
    let ply = Math.min(from.length, to.length);
    while (ply > 0 && to[ply - 1] !== from[ply - 1]) ply--;
    for (to.length = ply; ply < from.length; ply++) to.push(from[ply]);
    target.#node = source.#node;
  }

  get game(): string {
    return this.#book.game;
  }

  get rules(): AnyRules {
    return this.#book.rules;
  }

  get position(): unknown {
    return this.#node.position;
  }

  get turn(): number {
    return this.#node.turn;
  }

  get ply(): number {
    return this.#node.ply;
  }

  get history(): Move[] {
    return this.#path.slice(1).map(({ move }) => move);
  }

  get moveRange(): number {
    return this.#book.names.length;
  }

  get evaluate(): PositionState['evaluate'] {
    // oxlint-disable-next-line unbound-method -- The caller calls it on this state, like any method.
    return this.#book.canEvaluate ? this.#evaluate : undefined;
  }

  moveAt(ply: number): Move {
    return this.#path[ply + 1]?.move;
  }

  legalMoves(): Move[] {
    return [...this.#node.legal];
  }

  generateMoves(buffer: NumberBuffer, start = 0): number {
    const { legal } = this.#node;
    for (let at = 0; at < legal.length; at++) buffer[start + at] = legal[at];
    return legal.length;
  }

  isLegal(move: Move): boolean {
    return this.#node.legal.includes(move);
  }

  gain(move: Move): number {
    const { turn, scores } = this.#node;
    return this.#after(move).scores[turn] - scores[turn];
  }

  play(move: Move): void {
    this.#path.push((this.#node = this.#after(move)));
  }

  undo(): void {
    if (this.#node.ply === 0) throw new RangeError('There is no move to undo.');
    this.#path.pop();
    this.#node = this.#path[this.#path.length - 1];
  }

  clone(): this {
    const copy = new PlainState(this.#book);
    PlainState.mirror(this, copy);
    return copy as this;
  }

  copyFrom(other: PlainState): void {
    PlainState.mirror(other, this);
  }

  isOver(): boolean {
    return this.#node.legal.length === 0;
  }

  score(seat: number): number {
    return this.#node.scores[seat];
  }

  /** A 53-bit hash of the position as JSON. Stored keys depend on it. */
  key(): number {
    const json = this.#book.json(this.#node);
    let [low, high] = [1, 2];
    for (let at = 0; at < json.length; at++) {
      low = Math.imul(low ^ (low >>> 15) ^ json.charCodeAt(at), 0x2c1b3c6d);
      high = Math.imul((high ^ (high >>> 13)) + json.charCodeAt(at), 0x297a2d39);
    }
    return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);
  }

  randomMove(rng: Rng): Move {
    return rng.pick(this.#node.legal);
  }

  playout(rng: Rng, scores: NumberBuffer): void {
    let node = this.#node;
    while (node.legal.length > 0) node = this.#book.after(node, rng.pick(node.legal));
    for (const [seat, score] of node.scores.entries()) scores[seat] = score;
  }

  formatMove(move: Move): string {
    const name: string | undefined = this.#book.names[move];
    if (name === undefined) throw new RangeError(`${move} is no move; moves here are 0 to ${this.moveRange - 1}.`);
    return name;
  }

  parseMove(text: string): Move {
    const move = this.#book.moveNamed(text);
    if (move !== undefined) return move;
    throw new InputError(`"${text}" is no move of ${this.game}.${didYouMean(text, this.#book.names)}`);
  }

  toText(): string {
    return this.#book.text(this.#node);
  }

  toData(): unknown {
    return this.#node.position;
  }

  features(): number[] {
    return this.#book.features(this.#node) ?? commonFeatures(this);
  }

  /** Undefined for a game without `draw`. */
  toShapes(): readonly Shape[] | undefined {
    return this.#book.shapes(this.#node);
  }

  #evaluate(scores: NumberBuffer): void {
    const guesses = this.#book.guesses(this.#node);
    for (let seat = 0; seat < guesses.length; seat++) scores[seat] = guesses[seat];
  }

  #after(move: Move): Node {
    if (!this.isLegal(move)) throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
    return this.#book.after(this.#node, move);
  }
}

freezeClass(PlainState);
