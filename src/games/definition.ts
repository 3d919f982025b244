// What an author writes to bring a game. docs/own-games.md describes it.
import type { Game, Move, RuleRange, State } from './contract.ts';

type RuleRanges = Readonly<Record<string, RuleRange>>;
export type RulesOf<Ranges> = { readonly [Rule in keyof Ranges | 'players']: number };
export type Place = readonly [x: number, y: number];

/** A part of a drawing, in any units, with y growing downwards. Later shapes lie on top. */
export type Shape = {
  /** Gives it that seat's colour. */
  readonly seat?: number;
  /** Makes it the place to click for that move. Without a seat, it shows only while the move is legal. */
  readonly move?: Move;
} & (
  | { readonly dot: Place; readonly size: number }
  | { readonly line: readonly Place[]; readonly size: number }
  | { readonly area: readonly Place[] }
  | { readonly text: string; readonly at: Place; readonly size: number }
);

interface CommonDefinition<Ranges> {
  readonly name: string;
  /** By default, the name. */
  readonly title?: string;
  /** How to play, for a person. */
  readonly description?: string;
  /** Whole numbers. Without `players` there are two seats. */
  readonly rules?: Ranges;
  /** The board's rotations and reflections, each as the image of every move. */
  readonly symmetries?: readonly (readonly Move[])[] | ((rules: RulesOf<Ranges>) => readonly (readonly Move[])[]);
  /** For a game that can go on for ever: after so many moves it ends, with the scores as they stand. */
  readonly maxPlies?: number | ((rules: RulesOf<Ranges>) => number);
}

/** A game as plain functions of a position, which is plain data and is never changed. */
export interface PlainDefinition<Position = unknown, Ranges = RuleRanges> extends CommonDefinition<Ranges> {
  /** The notation of every move there is. A move is its index here. */
  moves(rules: RulesOf<Ranges>): readonly string[];
  start(rules: RulesOf<Ranges>): Position;
  /** The seat to move, from 0. A seat may move twice running. */
  turn(position: Position, rules: RulesOf<Ranges>): number;
  /** None ends the game. */
  legal(position: Position, rules: RulesOf<Ranges>): readonly Move[];
  play(position: Position, move: Move, rules: RulesOf<Ranges>): Position;
  /** A whole number for each seat. The highest wins. */
  scores(position: Position, rules: RulesOf<Ranges>): readonly number[];
  /** A guess at the final `scores`, for searches. It need not be whole, and is not asked once the game is over. */
  evaluate?(position: Position, rules: RulesOf<Ranges>): readonly number[];
  text?(position: Position, rules: RulesOf<Ranges>): string;
  /** The position as the mover sees it, always as equally many numbers. */
  features?(position: Position, rules: RulesOf<Ranges>): readonly number[];
  draw?(position: Position, rules: RulesOf<Ranges>): readonly Shape[];
}

type Tuning =
  | 'standInRule'
  | 'standInMove'
  | 'mirror'
  | 'shortestGame'
  | 'boardFollows'
  | 'unusualRules'
  | 'hasByteFeatures';

/** A game that brings a whole `State` class, for speed. */
export interface ClassDefinition<S extends State = State, Ranges = RuleRanges>
  extends CommonDefinition<Ranges>, Partial<Pick<Game<S>, Tuning>> {
  readonly State: new (rules: S['rules']) => S;
}

export type GameDefinition = PlainDefinition | ClassDefinition;

/** The state of a game of plain functions. */
export interface PositionState<Position = unknown> extends State {
  /** A frozen copy. */
  readonly position: Position;
  features(): number[];
}

/** Gives a game its types. A game module exports the result as its default. */
export function defineGame<Position, const Ranges extends RuleRanges = Record<never, never>>(
  game: PlainDefinition<Position, Ranges>,
): PlainDefinition<Position, Ranges>;
export function defineGame<S extends State, const Ranges extends RuleRanges = Record<never, never>>(
  game: ClassDefinition<S, Ranges>,
): ClassDefinition<S, Ranges>;
export function defineGame(game: unknown): unknown {
  return game;
}
