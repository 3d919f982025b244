/** The declarations of a bundle with these labels. They import nothing, as the bundle does not. */
export function opponentsTypes(labels: readonly string[]): string {
  return `/** From the first that was named to the last; in a ladder, from the weakest up. */
export declare const bots: readonly [${labels.map((label) => JSON.stringify(label)).join(', ')}];
export type BotLabel = (typeof bots)[number];

/** By default, the game and the rules that it was bundled for. */
export interface GameChoice {
  game?: string;
  rules?: Record<string, number>;
}

/** What the bot is told that it may spend on a move. */
export interface Limits {
  timeMs?: number | null;
  clockMs?: number | null;
  incrementMs?: number | null;
  nodes?: number | null;
}

export interface PlayerOptions extends GameChoice {
  bot${labels.length === 1 ? '?' : ''}: BotLabel;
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

export declare function createPlayer(options${labels.length === 1 ? '?' : ''}: PlayerOptions): Promise<Player>;
export declare function describePosition(options?: GameChoice & { moves?: readonly string[] }): Position;
`;
}
