import type { Rng } from './rng.ts';

/** Moves are integers from 0 to `state.moveRange` - 1. */
export type Move = number;

/** An array or typed array that the caller owns. */
export interface NumberBuffer {
  [index: number]: number;
}

export interface Rules {
  readonly players: number;
}

export interface RuleRange {
  readonly default: number;
  readonly min: number;
  readonly max: number;
}

/** A position with the moves that led to it. Only `play`, `undo` and `copyFrom` change it. */
export interface State {
  readonly game: string;
  readonly rules: Rules;
  /** The seat to move, from 0. */
  readonly turn: number;
  /** The number of moves played. */
  readonly ply: number;
  /** The moves played, as a fresh array. `moveAt` reads one without allocating. */
  readonly history: Move[];
  /** Every move is below this, so a buffer of this length holds any list of legal moves. */
  readonly moveRange: number;

  moveAt(ply: number): Move;
  /** In ascending order; empty once the game is over. */
  legalMoves(): Move[];
  /** Writes the legal moves into `buffer` from `start` on, and returns their number. */
  generateMoves(buffer: NumberBuffer, start?: number): number;
  isLegal(move: Move): boolean;
  /** The points that a legal move would earn the mover. */
  gain(move: Move): number;
  /** Throws on an illegal move. In a built-in game it allocates nothing. */
  play(move: Move): void;
  /** Throws at ply 0. Allocates nothing. */
  undo(): void;
  clone(): this;
  /** Becomes equal to `other`, which must have the same rules. Allocates nothing. */
  copyFrom(other: this): void;
  isOver(): boolean;
  score(seat: number): number;
  /**
   * A safe integer for transposition tables. Positions with one key have the same continuations
   * and gains from the mover on, but may differ in their scores so far. In a game of plain functions it is
   * a 53-bit hash of the whole position, and under `maxPlies` of the ply too.
   */
  key(): number;
  /** A uniformly random legal move; a pass only when forced. The game must not be over. */
  randomMove(rng: Rng): Move;
  /** Writes the final scores of one random continuation into `scores`. The state stays as it is. */
  playout(rng: Rng, scores: NumberBuffer): void;
  /**
   * Writes the game's own guess at each seat's final score into `scores`. Guesses need not be whole.
   * The game must not be over.
   */
  evaluate?(scores: NumberBuffer): void;
  formatMove(move: Move): string;
  /** Reads notation, legal here or not. Throws when the text names no move on this board. */
  parseMove(text: string): Move;
  /** The board as lines of plain text. */
  toText(): string;
  /** The board as plain data. */
  toData?(): unknown;
  /** The position as the mover sees it, in a list whose length depends on the rules alone. */
  features?(): number[];
}

/** Any game's rules as plain data, such as `{ players: 2, width: 5, height: 5, lone: 0 }`. */
export type AnyRules = Rules & Readonly<Record<string, number>>;

/** Limits that hold for every game. */
export const GAME_LIMITS = { seats: 8, moves: 65_536, plies: 8192, score: 1e9 } as const;

/** What is known of a game without running its code. */
export interface GameProfile {
  readonly name: string;
  readonly title: string;
  /** Each rule is an integer. The order here is the order in records. */
  readonly ruleRanges: Readonly<Record<string, RuleRange>>;
}

/** A game as the arena uses it, whichever way it was defined. */
export interface Game<S extends State = State> extends GameProfile {
  /** How to play, for a person. */
  readonly description?: string;
  /** How the referee moves for a seat that has forfeited, in words. */
  readonly standInRule: string;
  /**
   * What decides the board: the `set` of moves played, the set with each move's `owner` where turns go round in order,
   * or their whole `sequence`. The first two make repeated games cheaper to find.
   */
  readonly boardFollows: 'set' | 'owner' | 'sequence';
  /** Whether each feature is a whole number from -128 to 127, which makes training data smaller. */
  readonly hasByteFeatures?: boolean;
  /** Unusual rules, under which `arena check` tries a bot too. */
  readonly unusualRules?: Readonly<Record<string, number>>;

  newState(rules: S['rules']): S;
  /**
   * Makes `target` equal to `source`, whatever was played or undone on it, calling nothing that
   * the holder of `target` could have replaced. `settled` is how many moves of `source` are
   * unchanged since the last call for this target; the work is proportional to the rest.
   */
  mirror(this: void, source: S, target: S, settled: number): void;
  /** Under `maxPlies`, which makes the ply a part of `state.key()`: the key of the position alone. */
  keyWithoutPly?(this: void, state: S): number;
  standInMove(state: S): Move;
  /** The fewest moves that random play takes to end a game. */
  shortestGame(rules: S['rules']): number;
  /** The board's rotations and reflections, the identity among them, each as the image of every move. */
  symmetries(rules: S['rules']): readonly (readonly Move[])[];
}
