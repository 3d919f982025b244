import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { DEFAULT_GUARDS } from '../defaults.ts';
import { forOption, InputError, unknownName } from '../errors.ts';
import { GAME_NAMES, games, parseGameName, resolvePool, type Pool } from '../games/index.ts';
import { CLOCK_FORM, isTimed, limitsOf, MAX_MS, parseClock } from '../match/limits.ts';
import type { BotIdentity } from '../match/record.ts';
import type { GameSettings, Guards } from '../match/settings.ts';
import type { Limits } from '../sdk/bot.ts';

/** The options are named as the flags are: `moveTime` is `--move-time`. */
export interface PoolOptions {
  readonly game?: string;
  readonly players?: number;
  /** Such as "5x5". */
  readonly size?: string;
  readonly rule?: Readonly<Record<string, number>>;
}

export interface LimitOptions {
  /** Milliseconds. */
  readonly moveTime?: number;
  /** Seconds for the game plus seconds a move, such as "10+0.1". */
  readonly clock?: string;
  readonly nodes?: number;
  /** Megabytes. */
  readonly memory?: number;
  /** Milliseconds. */
  readonly watchdog?: number;
  /** Milliseconds. */
  readonly timeMargin?: number;
}

export interface PlayOptions extends PoolOptions, LimitOptions {
  readonly seed?: number;
  readonly openingPlies?: number;
  /** A file of openings. */
  readonly book?: string;
  readonly notes?: boolean;
  readonly keepGoing?: boolean;
}

const MAX_GAMES = 2_000_000_000;
const MAX_WORKERS = 1024;
/** Default openings are long enough to offer about this many lines. */
const WANTED_OPENINGS = 1_000_000;

export function flagOf(option: string): string {
  return `--${option.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function optionError(option: string, problem: string): InputError {
  return Object.assign(new InputError(`${flagOf(option)} ${problem}`), { option });
}

/** Returns `value`, or throws an InputError that names the flag. */
export function wholeNumber<T extends number | undefined>(option: string, value: T, min: number, max: number): T {
  if (value === undefined || (Number.isInteger(value) && value >= min && value <= max)) return value;
  throw optionError(option, `must be a whole number from ${min} to ${max}, not ${value}.`);
}

export function workersFrom(workers: number | undefined): number {
  return wholeNumber('workers', workers, 1, MAX_WORKERS) ?? availableParallelism();
}

export function crowdingWarning(workers: number, bots: readonly BotIdentity[], limits: Limits): string | undefined {
  const cores = availableParallelism();
  if (workers <= cores || !bots.some((bot) => isTimed(limitsOf(bot, limits)))) return undefined;
  return `Warning: ${workers} workers share ${cores} cores, so bots will get less time than the limit says.`;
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

/** The same for a filter. Refuses rules that no game has, which would otherwise just match nothing. */
export function filterRules(options: PoolOptions): Record<string, number> {
  const rules = givenRules(options);
  if (options.game !== undefined) resolvePool(parseGameName(options.game), rules);
  const known = [...new Set(GAME_NAMES.flatMap((name) => Object.keys(games[name].ruleRanges)))];
  const stranger = Object.keys(rules).find((rule) => !known.includes(rule));
  if (stranger !== undefined) throw unknownName('rule', stranger, known);
  return rules;
}

export function poolFrom(options: PoolOptions): Pool {
  const game = forOption('game', () => parseGameName(options.game ?? 'duel'));
  for (const option of ['players', 'size', 'rule'] as const) {
    forOption(option, () => resolvePool(game, givenRules({ [option]: options[option] })));
  }
  return resolvePool(game, givenRules(options));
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
export function defaultOpeningPlies({ game, rules }: Pool): number {
  const wanted = Math.log(WANTED_OPENINGS) / Math.log(games[game].newState(rules).moveRange);
  const turns = Math.min(
    Math.ceil(wanted / rules.players),
    Math.floor(games[game].shortestGame(rules) / 3 / rules.players),
  );
  return turns * rules.players;
}

/** Checks the options and fills in the defaults, a fresh seed among them. */
export function settingsFrom(options: PlayOptions): GameSettings {
  const pool = poolFrom(options);
  const longestOpening = games[pool.game].shortestGame(pool.rules) - 1;
  return {
    ...pool,
    seed: wholeNumber('seed', options.seed, 0, Number.MAX_SAFE_INTEGER) ?? randomInt(1e9),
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
