import { at, InputError, unknownName } from '../errors.ts';
import type { Game, Move, RuleRange, Rules, State } from './contract.ts';
import { duel } from './duel/index.ts';
import type { DuelState } from './duel/state.ts';
import { deepFreeze } from './freeze.ts';
import { trigony } from './trigony/index.ts';
import type { TrigonyState } from './trigony/state.ts';

export interface StateOf {
  duel: DuelState;
  trigony: TrigonyState;
}

export type GameName = keyof StateOf;
export type AnyState = StateOf[GameName];

/** Any game's rules as plain data, such as `{ players: 2, width: 5, height: 5, lone: 0 }`. */
export type AnyRules = Rules & Readonly<Record<string, number>>;

/** One game with one complete set of rules. Ratings never mix pools. */
export interface Pool {
  readonly game: GameName;
  readonly rules: AnyRules;
}

/** Changes whenever the same moves or the same seed would give another game. */
export const RULES_VERSION = 1;

export const games: Readonly<Record<GameName, Game>> = deepFreeze({ duel, trigony });
export const GAME_NAMES = Object.keys(games) as readonly GameName[];

export function parseGameName(text: string): GameName {
  const name = GAME_NAMES.find((known) => known === text.trim().toLowerCase());
  if (!name) throw unknownName('game', text, GAME_NAMES);
  return name;
}

/** Checks a game's name and rules, and fills in the rules that are left out. */
export function resolvePool(name: string, given: Readonly<Record<string, unknown>> = {}): Pool {
  const game = parseGameName(name);
  const { title } = games[game];
  const ranges: Readonly<Record<string, RuleRange>> = games[game].ruleRanges;
  for (const [rule, value] of Object.entries(given)) {
    if (value === undefined || Object.hasOwn(ranges, rule)) continue;
    const owner = GAME_NAMES.find((other) => Object.hasOwn(games[other].ruleRanges, rule));
    if (owner) throw new InputError(`${title} has no rule "${rule}"; it belongs to the game "${owner}".`);
    throw unknownName(`${title} rule`, rule, Object.keys(ranges));
  }
  const rules = Object.entries(ranges).map(([rule, range]) => {
    const value = given[rule] ?? range.default;
    if (typeof value !== 'number' || !Number.isInteger(value) || value < range.min || value > range.max) {
      throw new InputError(`${title} takes ${rule} from ${range.min} to ${range.max}, not ${JSON.stringify(value)}.`);
    }
    return [rule, value];
  });
  return deepFreeze({ game, rules: Object.fromEntries(rules) as AnyRules });
}

/** The empty board of a game. Rules that are left out take their defaults. */
export function newState<Name extends GameName>(
  game: Name,
  rules: Readonly<Record<string, unknown>> = {},
): StateOf[Name] {
  const pool = resolvePool(game, rules);
  return games[pool.game].newState(pool.rules) as StateOf[Name];
}

/** Such as "Trigony 5x5, 2 players". */
export function describePool({ game, rules }: Pool): string {
  const { players, width, height, ...others } = rules;
  const ranges: Readonly<Record<string, RuleRange>> = games[game].ruleRanges;
  const changed = Object.entries(others).filter(([rule, value]) => value !== ranges[rule].default);
  return [
    games[game].title + (width === undefined ? '' : ` ${width}x${height}`),
    `${players} players`,
    ...changed.map(([rule, value]) => `${rule}=${value}`),
  ].join(', ');
}

/** Splits a list of moves as people type it: apart by spaces, commas or semicolons, with or without move numbers. */
export function splitMoves(text: string): string[] {
  return text
    .replaceAll(/(?<![^\s,;])\d+(?:\.+|\))/g, ' ')
    .split(/\s*-\s*/)
    .join('-')
    .split(/[\s,;]+/)
    .filter((word) => word !== '');
}

/** Reads one move, and throws an InputError unless it is legal in `state`. */
export function parseLegalMove(state: State, text: string): Move {
  const move = state.parseMove(text);
  if (state.isLegal(move)) return move;
  throw new InputError(state.isOver() ? `"${text}" comes after the end of the game.` : `"${text}" is not legal here.`);
}

/** The position after moves in notation. An error names the ply, counted from 0. */
export function stateAfter({ game, rules }: Pool, moves: readonly string[]): AnyState {
  const state = newState(game, rules);
  for (const text of moves) state.play(at(`ply ${state.ply}`, () => parseLegalMove(state, text)));
  return state;
}
