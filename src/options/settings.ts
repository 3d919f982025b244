// Checks the options that say how games are played, and turns them into `GameSettings`.
import { randomInt } from 'node:crypto';
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { at, forOption } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { usableCores } from '../files/cores.ts';
import { describePool, gameOf, startOf, type Pool } from '../games/index.ts';
import { CLOCK_FORM, isTimed, limitsOf, MAX_MS, parseClock } from '../match/limits.ts';
import type { BotIdentity } from '../match/record.ts';
import type { GameSettings, Guards } from '../match/settings.ts';
import { tryGame } from '../roster/game.ts';
import type { Limits } from '../sdk/bot.ts';
import { optionError, wholeNumber } from './errors.ts';
import { poolFrom, poolsFrom, type PoolsOptions, type PoolSources } from './pool.ts';
import type { GUARD_OPTIONS, LIMIT_OPTIONS, OptionsOf, PLAY_OPTIONS } from './table.ts';

export type LimitOptions = OptionsOf<typeof LIMIT_OPTIONS & typeof GUARD_OPTIONS>;
export type PlayOptions = OptionsOf<typeof PLAY_OPTIONS>;
/** The same for a command that plays every combination of rules. */
export type CombinedPlayOptions = Omit<PlayOptions, keyof PoolsOptions> & PoolsOptions;

const MAX_GAMES = 2_000_000_000;
const MAX_WORKERS = 1024;
/** Default openings are long enough to offer about this many lines. */
const WANTED_OPENINGS = 1_000_000;

export function workersFrom(workers: number | undefined): number {
  return wholeNumber('workers', workers, 1, MAX_WORKERS) ?? usableCores();
}

export function crowdingWarning(workers: number, bots: readonly BotIdentity[], limits: Limits): string | undefined {
  const cores = usableCores();
  if (workers <= cores || !bots.some((bot) => isTimed(limitsOf(bot, limits)))) return undefined;
  return `Warning: ${workers} workers share ${counted(cores, 'core')}, so bots will get less time than the limit says.`;
}

function clockFrom(text: string | undefined): Pick<Limits, 'clockMs' | 'incrementMs'> {
  if (text === undefined) return { clockMs: null, incrementMs: null };
  const clock = parseClock(text);
  if (!clock) throw optionError('clock', `must be ${CLOCK_FORM}, not "${text}".`);
  return clock;
}

export function limitsFrom({ moveTime, clock, nodes }: LimitOptions): Limits {
  return {
    timeMs: wholeNumber('moveTime', moveTime, 1, MAX_MS) ?? null,
    ...clockFrom(clock),
    nodes: wholeNumber('nodes', nodes, 1, Number.MAX_SAFE_INTEGER) ?? null,
  };
}

export function guardsFrom({ timeMargin, watchdog, memory }: LimitOptions, base: Guards = DEFAULT_GUARDS): Guards {
  return {
    marginMs: wholeNumber('timeMargin', timeMargin, 0, MAX_MS) ?? base.marginMs,
    watchdogMs: wholeNumber('watchdog', watchdog, 1, MAX_MS) ?? base.watchdogMs,
    memoryMb: wholeNumber('memory', memory, 1, 2 ** 20) ?? base.memoryMb,
  };
}

/** Every seat gets as many random moves as the others, and together they take at most a third of a game. */
export function defaultOpeningPlies(pool: Pool): number {
  const { rules } = pool;
  const wanted = Math.log(WANTED_OPENINGS) / Math.log(startOf(pool).moveRange);
  const turns = Math.min(
    Math.ceil(wanted / rules.players),
    Math.floor(gameOf(pool).shortestGame(rules) / 3 / rules.players),
  );
  return turns * rules.players;
}

export function seedFrom(seed: number | undefined): number {
  return wholeNumber('seed', seed, 0, Number.MAX_SAFE_INTEGER) ?? randomInt(1e9);
}

/** Checks the options and fills in the defaults, a fresh seed among them. */
export function settingsFrom(options: PlayOptions & PoolSources): GameSettings {
  return settingsIn(poolFrom(options), options);
}

/** The same for every combination of rules. They all have one seed. */
export function combinedSettingsFrom(options: CombinedPlayOptions & PoolSources): GameSettings[] {
  const pools = poolsFrom(options);
  const seeded = { ...options, seed: seedFrom(options.seed) };
  return pools.map((pool) => inCombination(pools, pool, () => settingsIn(pool, seeded)));
}

/** Runs `action`. If there are several pools, an InputError from it names this one. */
export function inCombination<Result>(pools: readonly Pool[], pool: Pool, action: () => Result): Result {
  return pools.length > 1 ? at(describePool(pool), action) : action();
}

/** The same for one of the pools that the options give. */
export function settingsIn(pool: Pool, options: CombinedPlayOptions): GameSettings {
  forOption('game', () => tryGame(pool, options.watchdog));
  const longestOpening = gameOf(pool).shortestGame(pool.rules) - 1;
  if (longestOpening === 0 && Number(options.openingPlies) > 0) {
    throw optionError(
      'openingPlies',
      'must be 0, since one random move can end this game. Vary its openings with --book.',
    );
  }
  return {
    ...pool,
    seed: seedFrom(options.seed),
    openingPlies:
      wholeNumber('openingPlies', options.openingPlies, 0, longestOpening) ??
      (options.book === undefined ? defaultOpeningPlies(pool) : 0),
    limits: limitsFrom(options),
    guards: guardsFrom(options),
    notes: options.notes ?? false,
  };
}

/** A checked number of games, rounded up to whole rounds. */
export function wholeRounds(option: string, count: number, { rules }: Pool): number {
  return Math.ceil(wholeNumber(option, count, 1, MAX_GAMES) / rules.players) * rules.players;
}
