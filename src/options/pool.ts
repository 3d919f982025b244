// From --game, --players, --size and --rule to the pools to play, or to a filter.
import { existsSync } from 'node:fs';
import { DEFAULT_DB } from '../base/defaults.ts';
import { at, forOption, unknownName, type InputError } from '../base/errors.ts';
import { splitChoices } from '../base/numerals.ts';
import {
  DEFAULT_GAME,
  describeGame,
  findGame,
  GAME_NAMES,
  isBuiltIn,
  poolKey,
  profileOfGame,
  resolvePool,
  ruleNamed,
  withRules,
  type GameId,
  type Pool,
} from '../games/index.ts';
import { MAX_MS } from '../match/limits.ts';
import { loadGameFile, namesGameFile } from '../roster/game.ts';
import { poolsOfLadders, type PoolOfLadder } from '../roster/ladder.ts';
import { isWritable } from '../store/copies.ts';
import { withDatabase } from '../store/database.ts';
import { storedGames, storedSports } from '../store/game-modules.ts';
import type { RunFilter } from '../store/runs.ts';
import { optionError, wholeNumber } from './errors.ts';
import type { OneOrMore, OptionsOf, POOL_OPTIONS, POOLS_OPTIONS } from './table.ts';

const MAX_COMBINATIONS = 64;

export type PoolOptions = OptionsOf<typeof POOL_OPTIONS>;
export type PoolsOptions = OptionsOf<typeof POOLS_OPTIONS>;
type RuleOptions = Omit<PoolOptions, 'game'>;
type Rules = Record<string, number>;

/** Where a module's game is looked for, and how long its code may take. */
export type GameOptions = Pick<PoolOptions, 'game'> & { readonly db?: string; readonly watchdog?: number };

/** The built-in games, and the sports and games in the database if there is one. */
export function gamesIn(path: string = DEFAULT_DB): GameId[] {
  const builtIn = GAME_NAMES.map((game) => ({ game }));
  if (!existsSync(path)) return builtIn;
  const mode = isWritable(path) ? 'create' : 'open';
  return withDatabase(path, (db) => [...builtIn, ...storedSports(db), ...storedGames(db)], mode);
}

function gameOrSportFrom({ game = DEFAULT_GAME, db, watchdog }: GameOptions): GameId {
  wholeNumber('watchdog', watchdog, 1, MAX_MS);
  return forOption('game', () => {
    if (namesGameFile(game)) return loadGameFile(game.trim(), watchdog);
    return isBuiltIn(game.trim().toLowerCase()) ? findGame(game) : findGame(game.normalize(), gamesIn(db));
  });
}

/** For whatever needs rules, so a sport is refused. */
export function gameFromOptions(options: GameOptions): GameId {
  const id = gameOrSportFrom(options);
  return forOption('game', () => withRules(id));
}

/** The games that records from a file may name: those of the database, and last the one that is given, or a ladder's. */
export function gamesForRecords(options: GameOptions & { readonly ladder?: string }): GameId[] {
  const ofLadder = poolsOfLadders(options.ladder === undefined ? [] : [options.ladder]).map(({ given }) => given);
  const named = options.game === undefined ? [...new Set(ofLadder.filter(namesGameFile))] : [options.game];
  const given = named.map((game) => gameFromOptions({ ...options, game }));
  const isOther = ({ gameHash }: GameId): boolean => !gameHash || given.every((each) => each.gameHash !== gameHash);
  return [...gamesIn(options.db).filter(isOther), ...given];
}

/** The values that one option gives for a rule, or for the two rules of a size. They are unchecked. */
interface Choice {
  readonly option: keyof RuleOptions;
  readonly values: readonly Rules[];
}

function listOf<Value>(option: string, given: OneOrMore<Value>): Value[] {
  const values = [...new Set([given].flat() as Value[])];
  if (values.length === 0) throw optionError(option, 'has an empty list. Give at least one value.');
  return values;
}

function sidesOf(size: string): Rules {
  const sides = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(size);
  if (!sides) throw optionError('size', `must be WIDTHxHEIGHT, such as 5x5, not "${size}".`);
  return { width: Number(sides[1]), height: Number(sides[2]) };
}

function choicesOf({ players, size, rule = {} }: RuleOptions): Choice[] {
  const choiceOf = (option: Choice['option'], name: string, given: OneOrMore<number>): Choice => ({
    option,
    values: listOf(option, given).map((value) => ({ [name]: value })),
  });
  const choices = players === undefined ? [] : [choiceOf('players', 'players', players)];
  if (size !== undefined) {
    const sizes = listOf('size', size).flatMap(splitChoices).map(sidesOf);
    choices.push({
      option: 'size',
      values: [...new Map(sizes.map((sides) => [JSON.stringify(sides), sides])).values()],
    });
  }
  for (const [name, given] of Object.entries(rule)) {
    const key = name.toLowerCase();
    const flagged = choices.find(({ option, values }) => option !== 'rule' && key in values[0]);
    const [here, there] = [listOf('rule', given), [...new Set(flagged?.values.map((rules) => rules[key]))]];
    if (!flagged) choices.push(choiceOf('rule', name, given));
    else if (here.join() !== there.join())
      throw optionError('rule', `sets ${name} to ${here.join('/')}, and --${flagged.option} to ${there.join('/')}.`);
  }
  return choices;
}

function severalError(option: string): InputError {
  return optionError(
    option,
    'has several values, but only run, regress, calibrate and probe take more than one set of rules.',
  );
}

/** The rules that the options state, unchecked, for a command that takes one set. */
export function singleRules(options: RuleOptions): Rules {
  const choices = choicesOf(options);
  const several = choices.find(({ values }) => values.length > 1);
  if (several) throw severalError(several.option);
  return Object.assign({}, ...choices.map(({ values }) => values[0])) as Rules;
}

function applies({ values }: Choice, game: GameId): boolean {
  return Object.keys(values[0]).every((rule) => ruleNamed(game, rule));
}

/** One value at a time, so that an error names the flag that was typed. */
function checkRules(game: GameId, choices: readonly Choice[]): void {
  for (const choice of choices) {
    const { option, values } = choice;
    if (option === 'size' && !applies(choice, game))
      throw optionError('size', `does not apply to ${profileOfGame(game).title}, whose board has no size to choose.`);
    for (const rules of values) forOption(option, () => at(`--${option}`, () => resolvePool(game, rules)));
  }
}

/** A name alone takes all versions of a game. Rules that no game has are refused, as they would just match nothing. */
export function poolFilterFrom(options: PoolOptions & GameOptions): Omit<RunFilter, 'runs'> {
  const rules = singleRules(options);
  const id = options.game === undefined ? undefined : gameOrSportFrom(options);
  const isOneVersion = id !== undefined && (namesGameFile(options.game ?? '') || options.game?.includes('@') === true);
  if (id && (isOneVersion || isBuiltIn(id.game))) checkRules(id, choicesOf(options));
  const isRuleOf = (games: readonly GameId[], rule: string): boolean => games.some((game) => ruleNamed(game, rule));
  for (const rule of Object.keys(rules).filter((each) => !isRuleOf(id ? [id] : [findGame(DEFAULT_GAME)], each))) {
    const games = gamesIn(options.db);
    const known = new Set(games.flatMap((game) => Object.keys(profileOfGame(game).ruleRanges)));
    if (!isRuleOf(games, rule)) throw unknownName('rule', rule, [...known]);
  }
  return { game: id?.game, gameHash: isOneVersion ? id.gameHash : undefined, rules };
}

/** What else decides a pool: a ladder among the bots gives the games and the rules that the options leave open. */
export type PoolSources = Omit<GameOptions, 'game'> & {
  readonly bots?: readonly string[];
  readonly botFolder?: string;
};

/** Each game as it was given. "duel/trigony" is two games, but a path with slashes is one. */
export function gamesGiven(game: OneOrMore<string>): string[] {
  return listOf('game', game).flatMap((text) => (namesGameFile(text) ? [text] : splitChoices(text)));
}

function agrees({ rules }: PoolOfLadder, stated: Rules): boolean {
  const lowered = (all: Rules): string[] => Object.entries(all).map((pair) => pair.join('=').toLowerCase());
  return lowered(stated).every((pair) => lowered(rules).includes(pair));
}

/** The games for which a ladder has some of the chosen rules, or else its first that has such rules at all. */
function gamesOfLadder(ladder: readonly PoolOfLadder[], choices: readonly Choice[]): string[] {
  const fitting = ladder.filter((pool) => choices.every(({ values }) => values.some((rules) => agrees(pool, rules))));
  const names = choices.flatMap(({ values }) => Object.keys(values[0]));
  const first = ladder.find(({ rules }) => names.every((name) => name in rules)) ?? ladder.at(0);
  return fitting.length > 0 ? fitting.map(({ given }) => given) : [first?.given ?? DEFAULT_GAME];
}

/** The stated rules, completed by each of a ladder's sets that has them, or else by its first. */
function completed(stated: Rules, ladder: readonly PoolOfLadder[]): Rules[] {
  const fitting = ladder.filter((pool) => agrees(pool, stated));
  return fitting.length > 0 ? fitting.map(({ rules }) => rules) : [{ ...ladder[0]?.rules, ...stated }];
}

/**
 * Every combination of the games and rules, checked and without repeats. The game changes slowest, then the seats.
 * A size or a rule is for those of the games that have it.
 */
export function poolsFrom(options: PoolsOptions & PoolSources): Pool[] {
  const ladder = poolsOfLadders(options.bots ?? [], options.botFolder);
  const choices = choicesOf(options);
  const given = gamesGiven(options.game ?? gamesOfLadder(ladder, choices));
  const games = given.map((game) => gameFromOptions({ ...options, game }));
  const pools = new Map<string, Pool>();
  for (const game of games) {
    const own = choices.filter((choice) => applies(choice, game) || !games.some((other) => applies(choice, other)));
    checkRules(game, own);
    let combinations: Rules[] = [{}];
    for (const { option, values } of own) {
      checkCount(option, combinations.length * values.length);
      combinations = combinations.flatMap((rules) => values.map((value) => ({ ...rules, ...value })));
    }
    const calibrated = ladder.filter((pool) => pool.game === game.game);
    combinations = combinations.flatMap((rules) => completed(rules, calibrated));
    for (const pool of combinations.map((rules) => resolvePool(game, rules))) pools.set(poolKey(pool), pool);
    checkCount('game', pools.size);
  }
  return [...pools.values()];
}

function checkCount(option: string, count: number): void {
  if (count > MAX_COMBINATIONS)
    throw optionError(option, `brings the combinations of rules to ${count}, and the limit is ${MAX_COMBINATIONS}.`);
}

/** For a command that takes one set of rules. Of a ladder's, that is the first which the options allow. */
export function poolFrom(options: PoolOptions & PoolSources): Pool {
  singleRules(options);
  const [pool, another] = poolsFrom(options);
  if (another && gamesGiven(options.game ?? DEFAULT_GAME).length > 1) throw severalError('game');
  return pool;
}

/** What tells a pool from the others, such as "3x3, 4 players". */
export function describeCombination(pool: Pool, pools: readonly Pool[]): string {
  const { players, width, height } = pool.rules;
  const varies = (rule: string): boolean =>
    pools.some((other) => other.game === pool.game && other.rules[rule] !== pool.rules[rule]);
  const isSized = width !== undefined && height !== undefined;
  const said = ['players', ...(isSized ? ['width', 'height'] : [])];
  const isTwin = pools.some(({ game, gameHash }) => game === pool.game && gameHash !== pool.gameHash);
  return [
    isTwin ? describeGame(pool) : pools.some(({ game }) => game !== pool.game) && pool.game,
    isSized && (varies('width') || varies('height')) && `${width}x${height}`,
    varies('players') && `${players} players`,
    ...Object.entries(pool.rules).map(([rule, value]) => !said.includes(rule) && varies(rule) && `${rule}=${value}`),
  ]
    .filter(Boolean)
    .join(', ');
}
