// The games that this process knows, and pools of them.
import { at, InputError, unknownName } from '../base/errors.ts';
import type { AnyRules, Game, GameProfile, State } from './contract.ts';
import type { GameDefinition, PositionState } from './definition.ts';
import { duel } from './duel/index.ts';
import type { DuelState } from './duel/state.ts';
import { deepFreeze } from './freeze.ts';
import { gameFrom } from './from-definition.ts';
import { parseLegalMove, splitMoves } from './notation.ts';
import { trigony } from './trigony/index.ts';
import type { TrigonyState } from './trigony/state.ts';

export type { AnyRules } from './contract.ts';
export { notationOf, parseLegalMove, splitMoves } from './notation.ts';

export interface StateOf {
  duel: DuelState;
  trigony: TrigonyState;
}

/** A built-in game. */
export type GameName = keyof StateOf;
export type AnyState = StateOf[GameName];
/** The state of the game with that name. Where the name is not known, only what all states share is sure. */
export type StateFor<Name extends string> = Name extends GameName
  ? StateOf[Name]
  : string extends Name
    ? AnyState
    : PositionState;

/** One version of a game, or a sport. */
export interface GameId {
  readonly game: string;
  /** Only for a game that is a module: the hash of its bundle. */
  readonly gameHash?: string;
}

/** One game with one complete set of rules. Ratings never mix pools. */
export interface Pool extends GameId {
  readonly rules: AnyRules;
}

/** Changes whenever the same moves or the same seed would give another game. */
export const RULES_VERSION = 1;

export const games = deepFreeze(
  Object.fromEntries([duel, trigony].map((game) => [game.name, gameFrom(game as unknown as GameDefinition)])),
) as Readonly<Record<GameName, Game>>;
export const GAME_NAMES = Object.keys(games) as readonly GameName[];
export const DEFAULT_GAME = GAME_NAMES[0];

const SPORT_RULES = { players: { default: 2, min: 2, max: 64 } };

/** By hash, the one that was added last at the end. A game's code runs only once it is needed. */
const modules = new Map<string, { readonly profile: GameProfile; readonly load: () => Game; game?: Game }>();

/** Makes a module's game known. Its name alone means this version from now on. */
export function addGame(hash: string, profile: GameProfile, load: () => Game): void {
  const known = modules.get(hash) ?? { profile, load };
  modules.delete(hash);
  modules.set(hash, known);
}

/** A user's game of such a name would be taken for the built-in one. */
export function refuseBuiltInName(name: string): void {
  if (isBuiltIn(name.toLowerCase())) throw new InputError(`"${name}" is the name of a built-in game. Choose another.`);
}

export function isBuiltIn(name: string): name is GameName {
  return Object.hasOwn(games, name);
}

/** A sport has only a name and imported results. */
export function isSport({ game, gameHash }: GameId): boolean {
  return gameHash === undefined && !isBuiltIn(game);
}

export function withRules(id: GameId): GameId {
  if (!isSport(id)) return id;
  throw new InputError(`"${id.game}" is a sport, of which the arena has results but no rules or moves.`);
}

function moduleOf({ game, gameHash = '' }: GameId): NonNullable<ReturnType<typeof modules.get>> {
  const module = modules.get(gameHash);
  if (!module) throw new InputError(`This version of the game "${game}" has not been loaded.`);
  return module;
}

export function profileOfGame(id: GameId): GameProfile {
  if (isSport(id)) return { name: id.game, title: id.game, ruleRanges: SPORT_RULES };
  return isBuiltIn(id.game) ? games[id.game] : moduleOf(id).profile;
}

export function gameOf(id: GameId): Game {
  if (isBuiltIn(id.game)) return games[id.game];
  const module = moduleOf(withRules(id));
  return (module.game ??= module.load());
}

/** The built-in games, then every version of every module. */
export function knownGames(): GameId[] {
  const versions = [...modules].map(([gameHash, { profile }]) => ({ game: profile.name, gameHash }));
  return [...GAME_NAMES.map((game) => ({ game })), ...versions];
}

/** Reads `NAME`, which is the latest version, or `NAME@HASH`. */
export function findGame(text: string, among: readonly GameId[] = knownGames()): GameId {
  const [name, prefix] = text.trim().toLowerCase().split('@');
  const versions = among.filter(({ game }) => game.toLowerCase() === name);
  if (versions.length === 0) throw unknownName('game', text, [...new Set(among.map(({ game }) => game))]);
  const matches = versions.filter(({ gameHash }) => prefix === undefined || gameHash?.startsWith(prefix));
  if (matches.length === 1 || prefix === undefined) return matches[matches.length - 1];
  const problem = matches.length === 0 ? 'is no known version' : 'names several versions';
  throw new InputError(`"${text}" ${problem}. Known: ${versions.map(describeGame).join(', ')}.`);
}

/** As `findGame` reads it. */
export function describeGame({ game, gameHash }: GameId): string {
  return gameHash === undefined ? game : `${game}@${gameHash.slice(0, 8)}`;
}

/** Without the fields that a larger object carries. */
export function barePool({ game, gameHash, rules }: Pool): Pool {
  return gameHash === undefined ? { game, rules } : { game, gameHash, rules };
}

export function poolKey(pool: Pool): string {
  return JSON.stringify(barePool(pool));
}

/** The rule as the game spells it. */
export function ruleNamed(id: GameId, text: string): string | undefined {
  return Object.keys(profileOfGame(id).ruleRanges).find((rule) => rule.toLowerCase() === text.toLowerCase());
}

/** Checks a game's name and rules, and fills in the rules that are left out. */
export function resolvePool(game: string | GameId, given: Readonly<Record<string, unknown>> = {}): Pool {
  const id = typeof game === 'string' ? findGame(game) : game;
  const { title, ruleRanges } = profileOfGame(id);
  const values = new Map<string, unknown>();
  for (const [text, value] of Object.entries(given).filter((pair) => pair[1] !== undefined)) {
    const rule = ruleNamed(id, text);
    const owner = rule === undefined && GAME_NAMES.find((other) => ruleNamed({ game: other }, text));
    if (owner) throw new InputError(`${title} has no rule "${text}"; it belongs to the game "${owner}".`);
    if (rule === undefined) throw unknownName(`${title} rule`, text, Object.keys(ruleRanges));
    values.set(rule, value);
  }
  const rules = Object.entries(ruleRanges).map(([rule, range]) => {
    const value = values.get(rule) ?? range.default;
    if (typeof value !== 'number' || !Number.isInteger(value) || value < range.min || value > range.max) {
      const allowed = range.min === range.max ? `only as ${range.min}` : `from ${range.min} to ${range.max}`;
      throw new InputError(`${title} takes ${rule} ${allowed}, not ${JSON.stringify(value)}.`);
    }
    return [rule, value];
  });
  return deepFreeze(barePool({ ...id, rules: Object.fromEntries(rules) as AnyRules }));
}

/** The empty board of a game. Rules that are left out take their defaults. */
export function newState<Name extends string>(
  game: Name,
  rules: Readonly<Record<string, unknown>> = {},
): StateFor<Name> {
  return startOf(resolvePool(game, rules)) as StateFor<Name>;
}

/** The empty board of a pool. */
export function startOf(pool: Pool): AnyState {
  return gameOf(pool).newState(pool.rules) as AnyState;
}

/** Such as "Trigony 5x5, 2 players". A module's game has its version, since an edit makes a new pool. */
export function describePool(pool: Pool): string {
  const { title, ruleRanges } = profileOfGame(pool);
  const { width, height } = pool.rules;
  const isSized = width !== undefined && height !== undefined;
  const said = ['players', ...(isSized ? ['width', 'height'] : [])];
  const changed = Object.entries(pool.rules).filter(
    ([rule, value]) => !said.includes(rule) && value !== ruleRanges[rule].default,
  );
  const name =
    pool.gameHash === undefined ? title : title === pool.game ? describeGame(pool) : `${title} (${describeGame(pool)})`;
  return [
    name + (isSized ? ` ${width}x${height}` : ''),
    `${pool.rules.players} players`,
    ...changed.map(([rule, value]) => `${rule}=${value}`),
  ].join(', ');
}

/** The position after moves in notation. An error names the ply, counted from 0. */
export function stateAfter(pool: Pool | Pick<State, 'game' | 'rules'>, moves: readonly string[]): AnyState {
  const id = 'gameHash' in pool && pool.gameHash !== undefined ? pool : pool.game;
  const state = startOf(resolvePool(id, { ...pool.rules }));
  for (const text of moves) state.play(at(`ply ${state.ply}`, () => parseLegalMove(state, text)));
  return state;
}

/** The moves that lead to a position, as text or as a list. */
export type GivenMoves = string | readonly string[];

/** `placeOf` names a position in an error. */
export function statesAfter(
  pool: Pool,
  positions: readonly GivenMoves[],
  placeOf: (index: number) => string,
): AnyState[] {
  return positions.map((moves, index) =>
    at(placeOf(index), () => stateAfter(pool, typeof moves === 'string' ? splitMoves(moves) : moves)),
  );
}

/** By ply, the seat that was to move, up to the position after the last move. */
export function turnsOf(pool: Pool, moves: readonly string[]): number[] {
  const state = stateAfter(pool, moves);
  const turns = [state.turn];
  while (state.ply > 0) {
    state.undo();
    turns.push(state.turn);
  }
  return turns.reverse();
}
