// The types of a module that `arena bundle` wrote. They import nothing, as the module does not.

/** From the first that was named to the last; in a ladder, from the weakest up. */
export declare const bots: readonly string[];
export type BotLabel = (typeof bots)[number];

/** By default, the game and the rules that it was bundled for. */
export interface GameChoice {
  game?: string;
  rules?: Record<string, number>;
}

export interface LevelChoice extends GameChoice {
  /** A ladder's levels refuse rules for which nothing was calibrated. With this, they take the nearest that were. */
  nearest?: boolean;
}

/** What the bot is told that it may spend on a move. */
export interface Limits {
  timeMs?: number | null;
  clockMs?: number | null;
  incrementMs?: number | null;
  nodes?: number | null;
}

export interface PlayerOptions extends LevelChoice {
  bot: BotLabel;
  /** With a seed, the same moves get the same answers. */
  seed?: number;
  params?: Record<string, number | boolean | string>;
  limits?: Limits;
}

export interface Player {
  /** The move after the moves so far, all in notation. Rejects if one of those is illegal. */
  chooseMove(moves: readonly string[], limits?: Limits): Promise<string>;
}

export interface Position {
  /** The seat to move, from 0. */
  turn: number;
  /** Empty once the game is over. */
  legal: string[];
  scores: number[];
  text: string;
  board: unknown;
}

export interface Result {
  bot: BotLabel;
  /** The person's 1, 0.5 or 0. With more seats, the share of the others that they beat. */
  score: number;
}

export declare function createPlayer(options: PlayerOptions): Promise<Player>;
export declare function describePosition(options?: GameChoice & { moves?: readonly string[] }): Position;
/** The level against which a person with these results, oldest first, should score nearest to `score` (0.5). */
export declare function nextLevel(results?: readonly Result[], options?: LevelChoice & { score?: number }): BotLabel;
