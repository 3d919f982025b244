import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt, forOption, InputError } from '../../base/errors.ts';
import { pathFromOut } from '../../files/files.ts';
import { entryOf, type Entry } from '../../match/batch.ts';
import type { StatedSettings } from '../../match/settings.ts';
import type { Book } from '../../options/book.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import type { CombinedPlayOptions } from '../../options/settings.ts';
import type { OptionsOf, OptionTable } from '../../options/table.ts';
import { limitKeyOf, NUMBER_LIMITS } from '../../roster/odds.ts';
import { specOf } from '../../roster/spec.ts';
import type { Entrant } from '../../roster/types.ts';
import { describeParam, resolveParams } from '../../sdk/params.ts';
import type { SessionOptions } from '../../tournament/session.ts';
import {
  changedParams,
  DECLARING_PARAMS,
  numberParamOf,
  numberParamsOf,
  originalOf,
  type Axis,
  type Original,
} from '../axis.ts';
import type { Match } from './match.ts';

export const MAX_LEVELS = 100;
const MAX_GAMES = 10_000_000;

const DEFAULT_CALIBRATION = { levels: 10, games: 400, passes: 2, out: 'results/ladder.json' } as const;

export const CALIBRATE_OPTIONS = {
  param: {
    kind: 'text',
    value: 'name',
    help: 'the strength parameter, or limit.nodes',
    usual: '"strength", or the only number',
  },
  from: { kind: 'number', value: 'value', help: 'its weakest setting', usual: 'its min' },
  to: { kind: 'number', value: 'value', help: 'its strongest setting', usual: 'its max' },
  levels: { kind: 'number', value: 'n', help: 'levels, equally far apart', usual: DEFAULT_CALIBRATION.levels },
  names: { kind: 'words', value: 'name,...', help: 'a name for each level, from the weakest up; sets their number' },
  gaps: { kind: 'numbers', value: 'elo,...', help: 'the gaps from the weakest setting up; a single one is repeated' },
  target: { kind: 'share', value: 'score', help: 'instead find the one setting that scores this, such as 40%' },
  against: { kind: 'text', value: 'bot', help: 'the opponent for --target' },
  check: { kind: 'switch', help: 'search nothing: check the steps between the given bots, or those of a ladder file' },
  match: {
    kind: 'text',
    value: 'file',
    help: "find the settings that equal this old ladder's levels; a new name in --names lies midway",
  },
  minStep: { kind: 'number', value: 'elo', help: "what each step's 95% interval must lie above", usual: 0 },
  games: {
    kind: 'number',
    value: 'n',
    help: 'games for each step of the check; a trial of the search gets half',
    usual: DEFAULT_CALIBRATION.games,
  },
  topGames: { kind: 'number', value: 'n', help: 'the same at the strong end, where games cost most', usual: 'as many' },
  passes: {
    kind: 'number',
    value: 'n',
    help: 'how often the search refines its settings',
    usual: DEFAULT_CALIBRATION.passes,
  },
  skipProbe: { kind: 'switch', help: 'leave out the quick probe for cheap tricks that ends a ladder' },
  out: {
    kind: 'text',
    value: 'file',
    help: 'where the result goes as JSON',
    usual: `${DEFAULT_CALIBRATION.out} for a new ladder`,
  },
} as const satisfies OptionTable;

export interface CalibrateOptions extends CombinedPlayOptions, SessionOptions, OptionsOf<typeof CALIBRATE_OPTIONS> {
  /** One spec, or with `check` the ladder from its weakest bot up. */
  readonly bots: readonly string[];
}

/** The bot whose parameter is searched. */
export interface Subject extends Original {
  readonly axis: Axis;
}

export interface LadderGoal {
  readonly kind: 'ladder';
  readonly subject: Subject;
  /** Null for as many as fit. */
  readonly levels: number | null;
  /** Null for equal gaps from end to end. */
  readonly gaps: readonly number[] | null;
}

export interface TargetGoal {
  readonly kind: 'target';
  readonly subject: Subject;
  readonly score: number;
  readonly opponent: Entry;
}

export interface OldLevel {
  readonly name?: string;
  /** Its old setting, which is tried first. */
  readonly value?: number;
  /** The level itself, or for a new one its neighbours. The weighted mean of the leads over them must be 0. */
  readonly rivals: readonly { readonly bot: Entry; readonly weight: number }[];
}

export interface MatchGoal {
  readonly kind: 'match';
  readonly subject: Subject;
  readonly levels: readonly OldLevel[];
}

export interface Rung extends Entry {
  readonly spec: string;
  readonly name?: string;
  /** Of the parameter that was searched. */
  readonly value?: number;
  readonly match?: Match;
}

export interface Effort {
  readonly games: number;
  readonly topGames: number;
  readonly passes: number;
}

/** What a calibration does under one set of rules. */
export interface Part {
  readonly goal: LadderGoal | TargetGoal | MatchGoal | { readonly kind: 'check'; readonly rungs: readonly Rung[] };
  /** From the folder of `out` to the file of a game that is a module. */
  readonly gameFile?: string;
  /** By default these are the run's. */
  readonly settings?: StatedSettings;
  readonly book?: Book;
}

/** It is its own first part. */
export interface CalibrationPlan extends Effort, Part {
  readonly others?: readonly Part[];
  readonly minStep: number;
  readonly out: string | null;
  readonly skipProbe?: boolean;
  /** From the weakest level up. */
  readonly names?: readonly string[];
  /** From the folder of `out` to where the paths in specs start. */
  readonly folder?: string;
  /** Whether `out` is the ladder that is matched, which a failure must not destroy. */
  readonly replacesMatched?: boolean;
}

export function partsOf(plan: CalibrationPlan): Part[] {
  return [plan, ...(plan.others ?? [])];
}

function refuseWith(options: CalibrateOptions, flag: string, others: readonly (keyof CalibrateOptions)[]): void {
  const other = others.find((name) => options[name] !== undefined);
  if (other) throw optionError(other, `does not go with --${flag}.`);
}

function checkNames({ names, levels, gaps, check }: CalibrateOptions): void {
  if (!names) return;
  const odd = names.find((name) => !/^\p{L}[\p{L}\p{N}_-]{0,39}$/u.test(name));
  if (odd !== undefined)
    throw optionError('names', `takes words that begin with a letter, such as very-easy, not "${odd}".`);
  const lower = names.map((name) => name.toLowerCase());
  const twice = lower.find((name, at) => lower.indexOf(name) !== at);
  if (twice !== undefined) throw optionError('names', `has "${twice}" twice.`);
  if (names.length < 2 || names.length > MAX_LEVELS) throw optionError('names', `takes 2 to ${MAX_LEVELS} names.`);
  if (!check) demandNamesFor(levels ?? (gaps && gaps.length > 1 ? gaps.length + 1 : names.length), names);
}

function demandNamesFor(levels: number, names: readonly string[]): void {
  if (names.length !== levels) throw optionError('names', `has ${names.length} names for ${levels} levels.`);
}

function isSameFile(...paths: (string | undefined)[]): boolean {
  const [one, other] = paths.map((path) => attempt(() => realpathSync(path as string)));
  return one !== undefined && one === other;
}

/** Checks what can be checked without the bots, and returns the plan but for its goal. */
export function checkOptions(options: CalibrateOptions): Omit<CalibrationPlan, 'goal'> {
  const { bots, check, match, target, against, levels, gaps, minStep = 0 } = options;
  if (check)
    refuseWith(options, 'check', ['param', 'from', 'to', 'levels', 'gaps', 'target', 'against', 'passes', 'match']);
  else if (bots.length !== 1)
    throw new InputError('Name one bot to calibrate. To check a ladder of several, add --check.');
  if (match !== undefined) refuseWith(options, 'match', ['levels', 'gaps', 'target', 'against', 'passes']);
  if ((target === undefined) !== (against === undefined)) {
    throw new InputError('--target and --against go together, as in "--target 40% --against greedy".');
  }
  if (target !== undefined) {
    refuseWith(options, 'target', ['levels', 'names', 'gaps', 'topGames', 'minStep']);
    if (!(target > 0 && target < 1)) throw optionError('target', 'must be above 0% and below 100%.');
  }
  wholeNumber('levels', levels, 2, MAX_LEVELS);
  if (gaps && (gaps.length >= MAX_LEVELS || !gaps.every((gap) => gap > 0))) {
    throw optionError('gaps', `takes up to ${MAX_LEVELS - 1} numbers above 0.`);
  }
  if (gaps && gaps.length > 1 && levels !== undefined && levels !== gaps.length + 1) {
    throw optionError('gaps', `has ${gaps.length} gaps, which make ${gaps.length + 1} levels and not ${levels}.`);
  }
  checkNames(options);
  const games = wholeNumber('games', options.games ?? DEFAULT_CALIBRATION.games, 1, MAX_GAMES);
  const out = options.out ?? (check || target !== undefined ? undefined : DEFAULT_CALIBRATION.out);
  return {
    games,
    topGames: wholeNumber('topGames', options.topGames ?? games, 1, MAX_GAMES),
    passes: wholeNumber('passes', options.passes ?? DEFAULT_CALIBRATION.passes, 0, 20),
    minStep,
    out: out === undefined ? null : resolve(out),
    skipProbe: options.skipProbe,
    names: options.names,
    folder: pathFromOut(out ?? null, options.botFolder ?? '.'),
    replacesMatched: isSameFile(out, match),
  };
}

function strengthParamOf(bot: Entrant): string {
  const names = [...numberParamsOf(bot).keys()];
  if (names.includes('strength')) return 'strength';
  if (names.length === 1) return names[0];
  if (names.length > 1)
    throw new InputError(`Say with --param which parameter sets the strength: ${names.join(', ')}.`);
  throw new InputError(
    `"${bot.label}" has nothing to calibrate: no parameter is a range of numbers. ${DECLARING_PARAMS}`,
  );
}

export function subjectOf(bot: Entrant, options: CalibrateOptions): Subject {
  const written = options.param ?? strengthParamOf(bot);
  const limit = forOption('param', () => limitKeyOf(written, bot.params));
  const name = limit ?? written;
  const spec = limit === undefined ? forOption('param', () => numberParamOf(bot, name)) : NUMBER_LIMITS[limit];
  if (!spec) throw optionError('param', `takes one number. Use ${Object.keys(NUMBER_LIMITS).join(' or ')}.`);
  if (limit !== undefined && options.to === undefined) throw optionError('to', 'is needed: the largest limit to try.');
  const [from, to] = (['from', 'to'] as const).map((end) => {
    const value = options[end] ?? (end === 'from' ? spec.min : spec.max);
    if (value === undefined) throw optionError(end, `is needed, because "${name}" is ${describeParam(spec)}.`);
    return forOption(end, () => resolveParams({ [name]: spec }, { [name]: value })[name] as number);
  });
  if (from === to) throw optionError('to', `must differ from --from, and both are ${from}.`);
  const axis = { name, from, to, integer: spec.integer ?? false, log: spec.log ?? false };
  return { ...originalOf(bot), axis };
}

/** `entrants` ends with the opponent, if there is one. */
export function goalOf(entrants: readonly Entrant[], options: CalibrateOptions): CalibrationPlan['goal'] {
  const { check, target, names, levels = names?.length, gaps = null } = options;
  if (check) {
    if (entrants.length < 2) throw new InputError('Name the bots of the ladder, from the weakest up.');
    if (names) demandNamesFor(entrants.length, names);
    const rungs = entrants.map((bot) => ({
      ...entryOf(bot),
      name: bot.levelName,
      spec: specOf(bot.version.source, changedParams(bot)),
    }));
    return { kind: 'check', rungs };
  }
  const subject = subjectOf(entrants[0], options);
  if (target !== undefined) return { kind: 'target', subject, score: target, opponent: entryOf(entrants[1]) };
  if (!gaps) return { kind: 'ladder', subject, levels: levels ?? DEFAULT_CALIBRATION.levels, gaps };
  return { kind: 'ladder', subject, levels: gaps.length > 1 ? gaps.length + 1 : (levels ?? null), gaps };
}
