import { GameFault, messageOf } from '../../base/errors.ts';
import { GAME_LIMITS, type AnyRules, type Move } from '../contract.ts';
import type { PlainDefinition, Shape } from '../definition.ts';
import { ENDLESS, gameFault } from '../fault.ts';
import { deepFreeze } from '../freeze.ts';
import type { Rng } from '../rng.ts';
import {
  problemOfGuesses,
  problemOfMoves,
  problemOfNames,
  problemOfPosition,
  problemOfScores,
  problemOfSeat,
  problemOfShapes,
  problemOfText,
  shown,
  type Check,
} from './checks.ts';
import { frozenCopyOf, hashOf } from './positions.ts';

/** A position and the way to it. States share it, so no bot may get hold of it or of its parts. */
export class Node {
  readonly book: Rulebook;
  /** The start has no node before it, and no move. */
  readonly before: Node | null;
  readonly move: Move;
  readonly ply: number;
  position: unknown;
  /** The hash of the position as it was made. */
  key: number | undefined;
  // The game is asked for each of these only when it is needed.
  legal: readonly Move[] | undefined;
  turn: number | undefined;
  scores: readonly number[] | undefined;
  frozen: unknown;

  constructor(book: Rulebook, before: Node | null, move: Move) {
    this.book = book;
    this.before = before;
    this.move = move;
    this.ply = before ? before.ply + 1 : 0;
  }
}

export function movesTo(last: Node): Move[] {
  const moves: Move[] = [];
  for (let node = last; node.before; node = node.before) moves.push(node.move);
  return moves.reverse();
}

function inOrder(moves: readonly Move[]): readonly Move[] {
  for (let at = 1; at < moves.length; at++) {
    if (moves[at - 1] >= moves[at]) return [...new Set(moves)].sort((one, other) => one - other);
  }
  return moves;
}

const NO_MOVES: readonly Move[] = [];
const CHANGED = 'changed the position or the rules, where it must make a new position';
/** How an engine words a change to something frozen. */
const FROZEN = /read.only|not extensible|Cannot (add|delete|assign|define)/i;

/** Counts up when a game's function is called and again when it returns, so it is odd while one runs. */
let calls: Int32Array = new Int32Array(1);
const latest = { call: '', node: undefined as Node | undefined };

/** Lets a watchdog in another thread tell a game that hangs from a bot that does. */
export function countGameCallsIn(cell: Int32Array): void {
  calls = cell;
}

/** The fault of the game function that was running when its thread was stopped, if one was. */
export function faultOfHang(ms: number): GameFault | undefined {
  if (calls[0] % 2 === 0) return undefined;
  calls[0]++;
  return latest.node?.book.fault(`${latest.call} did not return within ${ms} ms.`, latest.node);
}

/** A game's plain functions under one set of rules. Whatever they do wrong becomes a GameFault. */
export class Rulebook {
  readonly game: string;
  readonly rules: AnyRules;
  readonly names: readonly string[];
  readonly start: Node;
  readonly #definition: PlainDefinition;
  readonly #maxPlies: number;
  readonly #byName: ReadonlyMap<string, Move>;
  #featureCount: number | undefined;

  constructor(definition: PlainDefinition, rules: AnyRules, maxPlies: number) {
    this.game = definition.name;
    this.rules = rules;
    this.#definition = definition;
    this.#maxPlies = maxPlies;
    const start = (this.start = new Node(this, null, -1));
    this.names = [...this.#call('moves', start, () => definition.moves(rules), problemOfNames)];
    const spellings = [this.names.map((name) => name.toLowerCase()), this.names];
    this.#byName = new Map(spellings.flatMap((names) => names.map((name, move) => [name, move] as const)));
    start.position = this.#call('start', start, () => definition.start(rules), problemOfPosition);
    this.#sign(start);
    if (this.legal(start).length === 0) throw this.fault('legal lists no move at the start.', start);
  }

  /** In either letter case. */
  moveNamed(text: string): Move | undefined {
    return this.#byName.get(text) ?? this.#byName.get(text.trim().toLowerCase());
  }

  /** `move` must be legal. */
  after(node: Node, move: Move): Node {
    const next = this.next(node, move);
    this.#demandUnchanged(node, next);
    this.#sign(next);
    return next;
  }

  /** The scores of a random game. If anything goes wrong, its moves are played again with care, to name the fault. */
  playOut(first: Node, rng: Rng): readonly number[] {
    const moves: Move[] = [];
    const legal = this.legal(first);
    let scores: unknown;
    let thrown: unknown;
    latest.call = 'a random game';
    latest.node = first;
    calls[0]++;
    try {
      scores = this.#rush(first, legal, rng, moves);
    } catch (error) {
      thrown = error;
    }
    calls[0]++;
    if (problemOfScores(scores, this) === undefined && this.#hashOf(first) === first.key) return scores as number[];
    if (isBotsOverflow(thrown)) throw thrown;
    const last = moves.reduce((node, move) => this.next(node, move), first);
    this.#demandUnchanged(first, last);
    if (this.legal(last).length === 0) this.scores(last);
    else if (last.ply === GAME_LIMITS.plies) throw this.fault(ENDLESS, last);
    // The caller's random numbers may be what failed, and then they fail again.
    rng.int(1);
    throw this.fault('it failed, but not when the same moves were played again.', last, thrown);
  }

  /** In ascending order. */
  legal(node: Node): readonly Move[] {
    return (node.legal ??= node.ply === this.#maxPlies ? NO_MOVES : this.#listLegal(node));
  }

  /** Once the game is over nobody is to move, whatever it says. */
  turn(node: Node): number {
    return (node.turn ??=
      this.legal(node).length === 0
        ? 0
        : this.#call('turn', node, () => this.#definition.turn(node.position, this.rules), problemOfSeat));
  }

  scores(node: Node): readonly number[] {
    return (node.scores ??= [
      ...this.#call('scores', node, () => this.#definition.scores(node.position, this.rules), problemOfScores),
    ]);
  }

  get canEvaluate(): boolean {
    return this.#definition.evaluate !== undefined;
  }

  guesses(node: Node): readonly number[] {
    if (!this.canEvaluate || this.legal(node).length === 0) return this.scores(node);
    return this.#call('evaluate', node, () => this.#definition.evaluate!(node.position, this.rules), problemOfGuesses);
  }

  frozen(node: Node): unknown {
    return (node.frozen ??= frozenCopyOf(node.position));
  }

  text(node: Node): string {
    const definition = this.#definition;
    if (!definition.text) return JSON.stringify(node.position);
    return this.#call('text', node, () => definition.text!(node.position, this.rules), problemOfText);
  }

  shapes(node: Node): readonly Shape[] | undefined {
    const definition = this.#definition;
    if (!definition.draw) return undefined;
    // The shapes may hold parts of the position.
    return this.#call('draw', node, () => definition.draw!(this.frozen(node), this.rules), problemOfShapes);
  }

  features(node: Node): number[] | undefined {
    const definition = this.#definition;
    if (!definition.features) return undefined;
    const problemOf = (list: unknown): string | undefined => {
      if (!Array.isArray(list) || !list.every(Number.isFinite))
        return `returned ${shown(list)}, and not a list of numbers`;
      const length = (this.#featureCount ??= list.length);
      return list.length === length ? undefined : `returned ${list.length} numbers here, and ${length} elsewhere`;
    };
    return [...this.#call('features', node, () => definition.features!(node.position, this.rules), problemOf)];
  }

  fault(problem: string, node: Node, cause?: unknown): GameFault {
    const moves = movesTo(node).map((move) => this.names[move]);
    return gameFault(this.game, problem, moves, cause);
  }

  /** As `after`, without the hashes. That is safe for a position which is used once. */
  next(node: Node, move: Move): Node {
    if (node.ply === GAME_LIMITS.plies) throw this.fault(ENDLESS, node);
    const next = new Node(this, node, move);
    next.position = this.#call(
      'play',
      next,
      () => this.#definition.play(node.position, move, this.rules),
      problemOfPosition,
    );
    return next;
  }

  /** Makes no nodes and no hashes: each position is used once, so nothing can come of a change to it. */
  #rush({ position, ply }: Node, legal: readonly Move[], rng: Rng, moves: Move[]): unknown {
    const { rules } = this;
    const definition = this.#definition;
    while (legal.length > 0) {
      if (ply === GAME_LIMITS.plies) return undefined;
      const move = legal[rng.int(legal.length)];
      moves.push(move);
      calls[0] += 2;
      position = definition.play(position, move, rules);
      if (++ply === this.#maxPlies) break;
      legal = definition.legal(position, rules);
      if (problemOfMoves(legal, this) !== undefined) return undefined;
      legal = inOrder(legal);
    }
    return definition.scores(position, rules);
  }

  #listLegal(node: Node): readonly Move[] {
    const list = (): readonly Move[] => this.#definition.legal(node.position, this.rules);
    return [...inOrder(this.#call('legal', node, list, problemOfMoves))];
  }

  /** The moves that are left until `maxPlies` are part of a position. */
  #hashOf({ position, ply }: Node): number | string {
    return hashOf(position, this.#maxPlies === Infinity ? 0 : ply);
  }

  #sign(node: Node): void {
    const hash = this.#hashOf(node);
    if (typeof hash === 'string') {
      const problem = `returned a position with ${hash}. A position is made of numbers, text, lists and plain objects.`;
      throw this.fault(`${node.before ? 'play' : 'start'} ${problem}`, node);
    }
    node.key = hash;
  }

  /** To name the function and the line of a change, it goes the way to `last` again with frozen positions. */
  #demandUnchanged(node: Node, last: Node): void {
    if (this.#hashOf(node) === node.key) return;
    let again = new Rulebook(this.#definition, this.rules, this.#maxPlies).start;
    deepFreeze(again.position);
    for (const move of movesTo(last)) {
      again.legal = undefined;
      for (const ask of ['turn', 'scores', 'guesses', 'text', 'features'] as const) this[ask](again);
      if (!this.legal(again).includes(move)) break;
      deepFreeze((again = this.next(again, move)).position);
    }
    throw this.fault(`a function ${CHANGED}.`, last);
  }

  #call<Result>(name: string, node: Node, run: () => Result, problemOf: Check): Result {
    latest.call = name;
    latest.node = node;
    let result: Result;
    calls[0]++;
    try {
      result = run();
    } catch (error) {
      if (isBotsOverflow(error)) throw error;
      const isChange = error instanceof TypeError && FROZEN.test(error.message);
      throw this.fault(`${name} ${isChange ? CHANGED : 'threw'}: ${messageOf(error)}`, node, error);
    } finally {
      calls[0]++;
    }
    const problem = problemOf(result, this);
    if (problem !== undefined) throw this.fault(`${name} ${problem}.`, node);
    return result;
  }
}

/** A search that has used up the stack can overflow it anywhere. That is its bot's doing, unless the last frames are the game's. */
function isBotsOverflow(error: unknown): boolean {
  if (!(error instanceof RangeError && error.message.includes('call stack'))) return false;
  const frames = (error.stack ?? '').split('\n').slice(-3);
  return !frames.every((frame) => /game-[\da-f]+\.js/.test(frame));
}
