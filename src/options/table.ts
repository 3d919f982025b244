// The options that several commands share. An option's type, its flag, its key in a config file and the library's check
// of it all come from its row. Its range is checked where it is used.
import { DEFAULT_GUARDS, DEFAULT_SPRT, HOPELESS_FORFEITS, RANKINGS, SECRET_VARIABLE } from '../base/defaults.ts';
import { DEFAULT_GAME, GAME_NAMES } from '../games/index.ts';
import { SORTS } from '../match/course.ts';
import { FORFEIT_REASONS, RESULTS } from '../match/record.ts';
import { SPRT_MODELS } from '../stats/sprt.ts';
import type { GivenAnchors } from './anchors.ts';

export type OneOrMore<Value> = Value | readonly Value[];

interface ValueOfKind {
  number: number;
  /** A whole number, 0 or more. */
  count: number;
  text: string;
  switch: boolean;
  /** Values to combine. A flag separates them with slashes, or is repeated. */
  numberChoices: OneOrMore<number>;
  textChoices: OneOrMore<string>;
  rules: Readonly<Record<string, OneOrMore<number>>>;
  anchors: GivenAnchors;
  /** From 0 to 1. A flag takes a percentage too. */
  share: number;
  numbers: readonly number[];
  ids: readonly number[];
  /** A flag's value is split at commas and spaces. */
  words: readonly string[];
  /** One each time that the flag is given. */
  texts: readonly string[];
}

export type OptionKind = keyof ValueOfKind;

export interface OptionRow {
  readonly kind: OptionKind;
  /** What follows the flag, in brackets if it is optional. A `file` or `dir` in a config file starts at its folder. */
  readonly value?: string;
  readonly choices?: readonly string[];
  readonly help: string;
  /** The default, for the help. It is filled in where the option is used. */
  readonly usual?: string | number;
}

/** The keys are the flags in camel case: `moveTime` is `--move-time`. */
export type OptionTable = Readonly<Record<string, OptionRow>>;

export type OptionsOf<Table extends OptionTable> = {
  readonly [Name in keyof Table]?: Table[Name] extends { readonly choices: readonly (infer Choice)[] }
    ? Choice
    : ValueOfKind[Table[Name]['kind']];
};

export const POOL_OPTIONS = {
  game: {
    kind: 'text',
    value: 'name|file',
    help: `${GAME_NAMES.join(', ')}, or a game module's file or stored name`,
    usual: DEFAULT_GAME,
  },
  players: { kind: 'numberChoices', value: 'n', help: 'seats: 2 to 4 in duel, 2 to 8 in trigony', usual: 2 },
  size: {
    kind: 'textChoices',
    value: 'WxH',
    help: 'the board, in a game with a width and a height',
    usual: '5x5 in trigony',
  },
  rule: {
    kind: 'rules',
    value: 'name=n',
    help: 'any rule of the game, such as lone=1: in Trigony an area with no partner scores 1',
  },
} as const satisfies OptionTable;

/** In place of `POOL_OPTIONS`, for a command that plays every combination of rules. */
export const POOLS_OPTIONS = {
  game: { ...POOL_OPTIONS.game, kind: 'textChoices', help: `${POOL_OPTIONS.game.help}; may be repeated` },
  players: { ...POOL_OPTIONS.players, help: `${POOL_OPTIONS.players.help}; 2/3/4 plays each` },
  size: { ...POOL_OPTIONS.size, help: `${POOL_OPTIONS.size.help}; 3x3/5x5 plays each` },
  rule: { ...POOL_OPTIONS.rule, help: `${POOL_OPTIONS.rule.help}; lone=0/1 plays each` },
} as const satisfies OptionTable;

export const OPENING_OPTIONS = {
  openingPlies: {
    kind: 'number',
    value: 'n',
    help: 'random first moves',
    usual: 'enough to rarely repeat; 0 with a book',
  },
  book: { kind: 'text', value: 'file', help: 'openings, a list of moves on each line' },
} as const satisfies OptionTable;

export const LIMIT_OPTIONS = {
  moveTime: { kind: 'number', value: 'ms', help: 'time for a move' },
  clock: { kind: 'text', value: 's+s', help: 'seconds for the game, plus seconds gained with each move' },
  nodes: { kind: 'number', value: 'n', help: 'search nodes for a move' },
} as const satisfies OptionTable;

export const GUARD_OPTIONS = {
  memory: { kind: 'number', value: 'mb', help: 'memory', usual: DEFAULT_GUARDS.memoryMb },
  watchdog: {
    kind: 'number',
    value: 'ms',
    help: 'the longest untimed move or start-up',
    usual: DEFAULT_GUARDS.watchdogMs,
  },
  timeMargin: {
    kind: 'number',
    value: 'ms',
    help: 'how far a time limit may be overrun',
    usual: DEFAULT_GUARDS.marginMs,
  },
} as const satisfies OptionTable;

export const START_OPTIONS = {
  seed: { kind: 'number', value: 'n', help: 'the same seed gives the same games', usual: 'a fresh one' },
  notes: { kind: 'switch', help: "store each move's time, nodes, evaluation and note" },
} as const satisfies OptionTable;

/** For every command that plays a stored run, `resume` among them. */
export const SESSION_OPTIONS = {
  workers: { kind: 'number', value: 'n', help: 'games played at once', usual: 'one for each usable core' },
  queue: {
    kind: 'text',
    value: 'url',
    help: `play on "arena worker" machines through Redis; needs ${SECRET_VARIABLE}`,
  },
  logs: { kind: 'text', value: 'dir', help: 'write what each bot logs or prints to a file in this folder' },
  keepGoing: {
    kind: 'switch',
    help: `play on although a bot has forfeited ${HOPELESS_FORFEITS} games and finished none, and accept a pass that rests on forfeits`,
  },
} as const satisfies OptionTable;

export const THREAD_OPTIONS = {
  workers: { ...SESSION_OPTIONS.workers, help: 'threads' },
} as const satisfies OptionTable;

export const RATING_OPTIONS = {
  anchor: {
    kind: 'anchors',
    value: 'bot=elo',
    help: "fix a bot's rating, once for each group; otherwise the mean is 0",
  },
} as const satisfies OptionTable;

export const RANKING_OPTIONS = {
  rankBy: {
    kind: 'text',
    value: 'what',
    choices: RANKINGS,
    help: 'place, or win, under which all seats but the winners tie',
    usual: 'place',
  },
} as const satisfies OptionTable;

export const LISTING_OPTIONS = {
  latest: { kind: 'switch', help: "list only each bot's newest version" },
  exclude: { kind: 'texts', value: 'bot', help: "leave out this bot's games; may be repeated" },
} as const satisfies OptionTable;

export const GAME_FILTER_OPTIONS = {
  bot: { kind: 'text', value: 'label', help: "only this bot's games; results, forfeits and margins are then its own" },
  opponent: { kind: 'text', value: 'label', help: 'only games against this bot' },
  result: { kind: 'text', value: 'result', choices: RESULTS, help: 'win, draw or loss' },
  forfeit: {
    kind: 'text',
    value: '[reason]',
    choices: FORFEIT_REASONS,
    help: `only forfeits: any, or ${FORFEIT_REASONS.join(', ')}`,
  },
  minMargin: { kind: 'number', value: 'points', help: "the bot's or winner's score less the best other, at least" },
  maxMargin: { kind: 'number', value: 'points', help: 'the same, at most' },
  upsets: { kind: 'switch', help: 'only wins over a higher-rated bot, the biggest first' },
  position: {
    kind: 'text',
    value: 'moves',
    help: 'only games that reach this position, in any order and up to symmetry',
  },
  sort: {
    kind: 'text',
    value: 'order',
    choices: SORTS,
    help: 'comeback, lead-changes or close, with the best such game first',
  },
  limit: { kind: 'count', value: 'n', help: 'at most this many games' },
  offset: { kind: 'count', value: 'n', help: 'skip this many games' },
} as const satisfies OptionTable;

export const IMPORT_OPTIONS = {
  game: {
    kind: 'text',
    value: 'name|file',
    help: 'the game module that the records are of, unless the database has it',
  },
  sport: { kind: 'texts', value: 'name', help: 'a sport whose results the file holds, without moves; may be repeated' },
  ladder: {
    kind: 'text',
    value: 'file',
    help: "the file is an app's log, and seats named as this ladder's levels are those",
  },
  skipUnfinished: { kind: 'switch', help: 'count the games that were abandoned, and leave them out' },
  force: { kind: 'switch', help: 'add every result without moves, also for players who have such results already' },
  replace: { kind: 'count', value: 'run', help: 'put the file in place of the import that made this run' },
} as const satisfies OptionTable;

export const HYPOTHESIS_OPTIONS = {
  elo0: { kind: 'number', value: 'elo', help: 'the lead at which the candidate should fail', usual: DEFAULT_SPRT.elo0 },
  elo1: { kind: 'number', value: 'elo', help: 'the lead at which it should pass', usual: DEFAULT_SPRT.elo1 },
  alpha: { kind: 'number', value: 'p', help: 'the chance of a pass at elo0', usual: DEFAULT_SPRT.alpha },
  beta: { kind: 'number', value: 'p', help: 'the chance of a fail at elo1', usual: DEFAULT_SPRT.beta },
  model: {
    kind: 'text',
    value: 'name',
    choices: SPRT_MODELS,
    help: SPRT_MODELS.join(' or '),
    usual: DEFAULT_SPRT.model,
  },
} as const satisfies OptionTable;

/** For every command that starts a run, beside `SESSION_OPTIONS`. */
export const PLAY_OPTIONS = {
  ...POOL_OPTIONS,
  ...OPENING_OPTIONS,
  ...LIMIT_OPTIONS,
  ...GUARD_OPTIONS,
  ...START_OPTIONS,
} as const;

/** What the library takes in place of a command's list of bots. */
export const BOTS_OPTIONS = { bots: { kind: 'texts' }, botFolder: { kind: 'text' } } as const;
