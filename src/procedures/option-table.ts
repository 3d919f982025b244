// The options that tunings, calibrations and suites add to those in tournament/option-table.ts.
import type { OptionTable } from '../tournament/option-table.ts';

export const DEFAULT_TUNING = { games: 4000, perturbation: 0.12 } as const;
export const DEFAULT_CALIBRATION = { levels: 10, games: 400, passes: 2, out: 'results/ladder.json' } as const;
export const DEFAULT_SUITE = { suite: 'regress.yaml', out: 'results/regress', seed: 1 } as const;
export const DEFAULT_GAMES_PER_VERSION = 200;

export const TUNE_OPTIONS = {
  params: { kind: 'words', value: 'name,...', help: 'the parameters to tune', usual: 'all that are numbers' },
  games: { kind: 'number', value: 'n', help: 'games of self-play', usual: DEFAULT_TUNING.games },
  testGames: { kind: 'number', value: 'n', help: 'the most games of the final test', usual: 'as many again' },
  perturbation: {
    kind: 'number',
    value: 'share',
    help: "how far a trial strays, of a parameter's range",
    usual: DEFAULT_TUNING.perturbation,
  },
  rate: {
    kind: 'number',
    value: 'share',
    help: 'how far a win moves a parameter in the last round, as a share of the perturbation',
    usual: '1 over the root of the rounds',
  },
} as const satisfies OptionTable;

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
  out: {
    kind: 'text',
    value: 'file',
    help: 'where the result goes as JSON',
    usual: `${DEFAULT_CALIBRATION.out} for a new ladder`,
  },
} as const satisfies OptionTable;

export const SUITE_OPTIONS = {
  bot: { kind: 'text', value: 'spec', help: 'check this bot in place of the ones that the suite names' },
  only: { kind: 'texts', value: 'check', help: 'run the checks of this name or kind; may be repeated' },
  update: { kind: 'switch', help: 'record the golden games again' },
  out: {
    kind: 'text',
    value: 'dir',
    help: 'for a replay of each failure, junit.xml and summary.md',
    usual: DEFAULT_SUITE.out,
  },
  junit: { kind: 'text', value: 'file', help: 'another place for the JUnit XML' },
  markdown: { kind: 'text', value: 'file', help: 'another place for the Markdown summary' },
  seed: {
    kind: 'number',
    value: 'n',
    help: 'the same seed gives the same games',
    usual: `the suite's, or ${DEFAULT_SUITE.seed}`,
  },
} as const satisfies OptionTable;

export const HISTORY_OPTIONS = {
  revisions: {
    kind: 'text',
    value: 'A..B',
    help: 'only the commits after A, up to B',
    usual: 'all',
  },
  games: {
    kind: 'number',
    value: 'n',
    help: 'for each commit against the one before, and more where a drop is in doubt',
    usual: DEFAULT_GAMES_PER_VERSION,
  },
} as const satisfies OptionTable;

export const LEAGUE_OPTIONS = {
  games: {
    kind: 'number',
    value: 'n',
    help: 'the least that each bot should have, with those that are stored',
    usual: DEFAULT_GAMES_PER_VERSION,
  },
} as const satisfies OptionTable;
