// From --game, --players, --size and --rule to a pool to play, or to a filter.
import { existsSync } from 'node:fs';
import { DEFAULT_DB } from '../base/defaults.ts';
import { at, forOption, unknownName } from '../base/errors.ts';
import {
  DEFAULT_GAME,
  findGame,
  GAME_NAMES,
  isBuiltIn,
  profileOfGame,
  resolvePool,
  ruleNamed,
  withRules,
  type GameId,
  type Pool,
} from '../games/index.ts';
import { MAX_MS } from '../match/limits.ts';
import { loadGameFile, namesGameFile } from '../roster/game.ts';
import { poolOfLadders } from '../roster/ladder.ts';
import { isWritable } from '../store/copies.ts';
import { openDatabase } from '../store/database.ts';
import { storedGames, storedSports } from '../store/game-modules.ts';
import type { RunFilter } from '../store/runs.ts';
import { optionError, wholeNumber } from './errors.ts';
import type { OptionsOf, POOL_OPTIONS } from './table.ts';

export type PoolOptions = OptionsOf<typeof POOL_OPTIONS>;

/** Where a module's game is looked for, and how long its code may take. */
export type GameOptions = Pick<PoolOptions, 'game'> & { readonly db?: string; readonly watchdog?: number };

/** The built-in games, and the sports and games in the database if there is one. */
export function gamesIn(path: string = DEFAULT_DB): GameId[] {
  const builtIn = GAME_NAMES.map((game) => ({ game }));
  if (!existsSync(path)) return builtIn;
  const db = openDatabase(path, isWritable(path) ? 'create' : 'open');
  try {
    return [...builtIn, ...storedSports(db), ...storedGames(db)];
  } finally {
    db.close();
  }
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

/** The games that records from a file may name: those of the database, and last the one that is given. */
export function gamesForRecords(options: GameOptions): GameId[] {
  const given = options.game === undefined ? [] : [gameFromOptions(options)];
  return [...gamesIn(options.db).filter(({ gameHash }) => !gameHash || gameHash !== given[0]?.gameHash), ...given];
}

/** The rules that the options state, unchecked. */
function givenRules({ players, size, rule }: PoolOptions): Record<string, number> {
  const sides = size === undefined ? undefined : /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(size);
  if (sides === null) throw optionError('size', `must be WIDTHxHEIGHT, such as 5x5, not "${size}".`);
  const flagged = {
    ...(players !== undefined && { players }),
    ...(sides && { width: Number(sides[1]), height: Number(sides[2]) }),
  };
  for (const [name, value] of Object.entries(flagged)) {
    if ((rule?.[name] ?? value) === value) continue;
    throw optionError(
      'rule',
      `sets ${name} to ${rule?.[name]}, and ${name === 'players' ? '--players' : '--size'} to ${value}.`,
    );
  }
  return { ...rule, ...flagged };
}

/** One flag at a time, so that an error names the one that was typed. */
function checkRules(game: GameId, options: PoolOptions): void {
  if (options.size !== undefined && !(ruleNamed(game, 'width') && ruleNamed(game, 'height'))) {
    throw optionError('size', `does not apply to ${profileOfGame(game).title}, whose board has no size to choose.`);
  }
  for (const option of ['players', 'size', 'rule'] as const) {
    const rules = givenRules({ [option]: options[option] });
    forOption(option, () => at(`--${option}`, () => resolvePool(game, rules)));
  }
}

/** A name alone takes all versions of a game. Rules that no game has are refused, as they would just match nothing. */
export function poolFilterFrom(options: PoolOptions & GameOptions): Omit<RunFilter, 'runs'> {
  const rules = givenRules(options);
  const id = options.game === undefined ? undefined : gameOrSportFrom(options);
  const isOneVersion = id !== undefined && (namesGameFile(options.game ?? '') || options.game?.includes('@') === true);
  if (id && (isOneVersion || isBuiltIn(id.game))) checkRules(id, options);
  const isRuleOf = (games: readonly GameId[], rule: string): boolean => games.some((game) => ruleNamed(game, rule));
  for (const rule of Object.keys(rules).filter((each) => !isRuleOf(id ? [id] : [findGame(DEFAULT_GAME)], each))) {
    const games = gamesIn(options.db);
    const known = new Set(games.flatMap((game) => Object.keys(profileOfGame(game).ruleRanges)));
    if (!isRuleOf(games, rule)) throw unknownName('rule', rule, [...known]);
  }
  return { game: id?.game, gameHash: isOneVersion ? id.gameHash : undefined, rules };
}

/** What else decides a pool: a ladder among the bots gives the game and the rules that the options leave open. */
export type PoolSources = GameOptions & { readonly bots?: readonly string[]; readonly botFolder?: string };

export function poolFrom(options: PoolOptions & PoolSources): Pool {
  const ladder = poolOfLadders(options.bots ?? [], options.botFolder);
  const game = gameFromOptions({ ...options, game: options.game ?? ladder?.given });
  checkRules(game, options);
  return resolvePool(game, { ...(ladder?.game === game.game && ladder.rules), ...givenRules(options) });
}
