import { InputError } from '../base/errors.ts';
import type { Move, State } from '../games/contract.ts';
import type { Pool } from '../games/index.ts';
import type { Limits, MoveReport } from '../sdk/bot.ts';
import type { Params } from '../sdk/params.ts';
import type { OwnLimits } from './limits.ts';

export const FORFEIT_REASONS = ['illegal', 'error', 'timeout', 'crash', 'memory', 'nodes'] as const;
export type ForfeitReason = (typeof FORFEIT_REASONS)[number];

/** `ply` is the number of moves played before it. */
export interface Forfeit {
  readonly seat: number;
  readonly ply: number;
  readonly reason: ForfeitReason;
  readonly detail: string;
}

export interface StoredForfeit extends Forfeit {
  /** Its id. Null for a suite's position, which is no stored game. */
  readonly game: number | null;
}

/** What one bot forfeited. A bot in several seats can forfeit a game more than once. */
export interface BotForfeits {
  readonly bot: string;
  readonly forfeits: number;
  /** Only the reasons that occurred. */
  readonly forfeitsByReason: Readonly<Partial<Record<ForfeitReason, number>>>;
  readonly first: StoredForfeit;
}

/** What the mover said about move `ply` (from 0), and the milliseconds that it took. */
export interface MoveNote extends MoveReport {
  readonly ply: number;
  readonly ms?: number;
  readonly policy?: readonly number[];
  /** Only in a game with a `Script`: the bot's answer, where that was not played. */
  readonly answer?: Move;
}

export interface BotIdentity {
  readonly hash: string;
  readonly params: Params;
  /** Only for a bot that was given odds. */
  readonly limits?: OwnLimits;
}

/** Without the fields that a larger object carries. */
export function identityOf({ hash, params, limits }: BotIdentity): BotIdentity {
  return limits ? { hash, params, limits } : { hash, params };
}

export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}

/** Of the seats, in a browser. */
export const COLOURS = ['Ruby', 'Sapphire', 'Emerald', 'Topaz', 'Amethyst', 'Turquoise', 'Rose', 'Peridot'] as const;
export type Colour = (typeof COLOURS)[number];

/** The label of a seat that a person had. Several people are numbered. */
export const PERSON = 'Person';

export function isPerson(label: string): boolean {
  return label.replace(/ \d+$/, '') === PERSON;
}

/** One played game, as `export` writes it and `import` reads it. */
export interface GameRecord extends Pool {
  readonly id: number;
  readonly run: number;
  readonly index: number;
  readonly round: number;
  readonly limits: Limits;
  /** The label of the bot in each seat. */
  readonly seats: readonly string[];
  readonly bots: readonly BotIdentity[];
  readonly openingPlies: number;
  readonly moves: readonly string[];
  readonly scores: readonly number[];
  /** 1 plus the number of seats that did better. */
  readonly ranks: readonly number[];
  readonly forfeits: readonly Forfeit[];
  /** Only in the trial games of a tuning, a calibration or a diff, which stay out of the ratings. */
  readonly trial?: true;
  /** Only for an imported result whose moves are not known. */
  readonly unchecked?: true;
  /** Only for a result of a sport, whose `game` is just a name. */
  readonly sport?: true;
  /** By seat. Only in a match that was played in a browser. */
  readonly colours?: readonly Colour[];
  /** Only in runs played with `--notes`. */
  readonly notes?: readonly MoveNote[];
}

/** For whatever needs the moves. */
export function withMoves<Game extends GameRecord>(record: Game): Game {
  if (record.unchecked) throw new InputError(`Game ${record.id} was imported as a result, without its moves.`);
  return record;
}

/** For results without moves. Whole numbers up to this are exact. */
export const MOST_SCORE = 1e15;

export function isScore(value: number): boolean {
  return Number.isFinite(value) && Math.abs(value) <= MOST_SCORE;
}

/** A higher standing is better. */
export function ranksOf(standings: readonly number[]): number[] {
  return standings.map((own) => 1 + standings.filter((other) => other > own).length);
}

export const RESULTS = ['win', 'draw', 'loss'] as const;
export type Result = (typeof RESULTS)[number];

/** A win is sole first place, a draw a shared one. */
export function resultOf(ranks: readonly number[], seat: number): Result {
  if (ranks[seat] !== 1) return 'loss';
  return ranks.indexOf(1) === ranks.lastIndexOf(1) ? 'win' : 'draw';
}

/** Whether the referee makes the move in this position, for a seat that has forfeited. */
export function isStandIn(
  { forfeits }: Pick<GameRecord, 'forfeits'>,
  { turn, ply }: Pick<State, 'turn' | 'ply'>,
): boolean {
  return forfeits.some((forfeit) => forfeit.seat === turn && forfeit.ply <= ply);
}

/** Whether it left only one seat, which stops the game. */
export function endsGame({ seats, forfeits }: Pick<GameRecord, 'seats' | 'forfeits'>, forfeit: Forfeit): boolean {
  return forfeits.indexOf(forfeit) === seats.length - 2;
}
