import { messageOf } from '../../base/errors.ts';
import { GAME_LIMITS, type AnyRules, type Move } from '../contract.ts';
import type { PlainDefinition, Shape } from '../definition.ts';
import { gameFault, type GameFault } from '../fault.ts';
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

/** The way to a position. The start has no move. */
interface Trail {
  readonly before: Trail | null;
  readonly move: Move;
}

/** A position with what the game says of it. It never changes, so states share it. */
export interface Node extends Trail {
  readonly ply: number;
  readonly position: unknown;
  /** In ascending order. */
  readonly legal: readonly Move[];
  readonly turn: number;
  readonly scores: readonly number[];
}

const START: Trail = { before: null, move: -1 };
/** How an engine words a change to something frozen. */
const FROZEN = /read.only|not extensible|Cannot (add|delete|assign|define)/i;

/** Counts up when a game's function is called and again when it returns, so it is odd while one runs. */
let calls: Int32Array = new Int32Array(1);
const latest = { book: undefined as Rulebook | undefined, call: '', trail: START };

/** Lets a watchdog in another thread tell a game that hangs from a bot that does. */
export function countGameCallsIn(cell: Int32Array): void {
  calls = cell;
}

/** The fault of the game function that was running when its thread was stopped, if one was. */
export function faultOfHang(ms: number): GameFault | undefined {
  if (calls[0] % 2 === 0) return undefined;
  calls[0]++;
  return latest.book?.fault(`${latest.call} did not return within ${ms} ms.`, latest.trail);
}

/** A game's plain functions under one set of rules. Whatever they do wrong becomes a GameFault. */
export class Rulebook {
  readonly game: string;
  readonly rules: AnyRules;
  readonly names: readonly string[];
  readonly start: Node;
  readonly #definition: PlainDefinition;
  readonly #byName: ReadonlyMap<string, Move>;
  #featureCount: number | undefined;

  constructor(definition: PlainDefinition, rules: AnyRules) {
    this.game = definition.name;
    this.rules = rules;
    this.#definition = definition;
    this.names = [...this.#call('moves', START, () => definition.moves(rules), problemOfNames)];
    const spellings = [this.names.map((name) => name.toLowerCase()), this.names];
    this.#byName = new Map(spellings.flatMap((names) => names.map((name, move) => [name, move] as const)));
    this.start = this.#nodeOf(
      START,
      0,
      this.#call('start', START, () => definition.start(rules), problemOfPosition),
    );
    if (this.start.legal.length === 0) throw this.fault('legal lists no move at the start.', START);
  }

  /** In either letter case. */
  moveNamed(text: string): Move | undefined {
    return this.#byName.get(text) ?? this.#byName.get(text.trim().toLowerCase());
  }

  /** `move` must be legal. */
  after(node: Node, move: Move): Node {
    const trail = { before: node, move };
    if (node.ply === GAME_LIMITS.plies) {
      throw this.fault(`it has not ended after ${GAME_LIMITS.plies} moves, which is the limit.`, node);
    }
    const play = (): unknown => this.#definition.play(node.position, move, this.rules);
    return this.#nodeOf(trail, node.ply + 1, this.#call('play', trail, play, problemOfPosition));
  }

  get canEvaluate(): boolean {
    return this.#definition.evaluate !== undefined;
  }

  guesses(node: Node): readonly number[] {
    if (node.legal.length === 0) return node.scores;
    return this.#call('evaluate', node, () => this.#definition.evaluate!(node.position, this.rules), problemOfGuesses);
  }

  json(node: Node): string {
    return this.#call('a position', node, () => JSON.stringify(node.position));
  }

  text(node: Node): string {
    const definition = this.#definition;
    if (!definition.text) return this.json(node);
    return this.#call('text', node, () => definition.text!(node.position, this.rules), problemOfText);
  }

  shapes(node: Node): readonly Shape[] | undefined {
    const definition = this.#definition;
    if (!definition.draw) return undefined;
    return this.#call('draw', node, () => definition.draw!(node.position, this.rules), problemOfShapes);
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

  fault(problem: string, trail: Trail, cause?: unknown): GameFault {
    const moves: string[] = [];
    for (let step = trail; step.before; step = step.before) moves.push(this.names[step.move]);
    return gameFault(this.game, problem, moves.reverse(), cause);
  }

  #nodeOf(trail: Trail, ply: number, position: unknown): Node {
    const { rules } = this;
    const definition = this.#definition;
    const listed = this.#call('legal', trail, () => definition.legal(position, rules), problemOfMoves);
    const isSorted = listed.every((move, at) => at === 0 || listed[at - 1] < move);
    const legal = isSorted ? [...listed] : [...new Set(listed)].sort((one, other) => one - other);
    // Once the game is over nobody is to move, whatever it says.
    const turn =
      legal.length === 0 ? 0 : this.#call('turn', trail, () => definition.turn(position, rules), problemOfSeat);
    const scores = this.#call('scores', trail, () => definition.scores(position, rules), problemOfScores);
    return { before: trail.before, move: trail.move, ply, position, legal, turn, scores: [...scores] };
  }

  #call<Result>(name: string, trail: Trail, run: () => Result, problemOf?: Check): Result {
    latest.book = this;
    latest.call = name;
    latest.trail = trail;
    let result: Result;
    calls[0]++;
    try {
      result = run();
    } catch (error) {
      // A search that has used up the stack can overflow it anywhere, and that is its bot's doing.
      if (error instanceof RangeError && error.message.includes('call stack') && !isDeepItself(error)) throw error;
      const isChange = error instanceof TypeError && FROZEN.test(error.message);
      const deed = isChange ? 'changed the position or the rules, where it must make a new position' : 'threw';
      throw this.fault(`${name} ${deed}: ${messageOf(error)}`, trail, error);
    } finally {
      calls[0]++;
    }
    const problem = problemOf?.(result, this);
    if (problem !== undefined) throw this.fault(`${name} ${problem}.`, trail);
    return result;
  }
}

/** Whether the frames that the stack shows are all a game's own. */
function isDeepItself({ stack = '' }: Error): boolean {
  return stack
    .split('\n')
    .slice(-3)
    .every((frame) => /game-[\da-f]+\.js/.test(frame));
}
