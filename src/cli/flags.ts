// Flags that several commands share. Here they are only read; their ranges are checked where they are used.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_DB, DEFAULT_GUARDS, HOPELESS_FORFEITS, SECRET_VARIABLE } from '../base/defaults.ts';
import { didYouMean } from '../base/errors.ts';
import { DEFAULT_GAME, GAME_NAMES } from '../games/index.ts';
import type { OutputFormat } from '../text/table.ts';
import { repeatable } from './repeats.ts';

export interface OutputFlags {
  readonly db: string;
  readonly json?: boolean;
  readonly output: OutputFormat;
}

export function number(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text.replaceAll('_', ''));
  if (!Number.isFinite(value)) throw new InvalidArgumentError('It must be a number, such as 1000 or 0.5.');
  return value;
}

export function count(text: string): number {
  if (!/^\s*\d{1,15}\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 0 or more.');
  return Number(text);
}

/** Words apart by commas, semicolons or spaces. The flag may be repeated. */
export const list = repeatable<readonly string[]>((text, earlier = []) => {
  const words = text.split(/[\s,;]+/).filter((word) => word !== '');
  if (words.length === 0) throw new InvalidArgumentError('It must not be empty.');
  return [...earlier, ...words];
});

/** One value each time that the flag is given. */
export const each = repeatable<readonly string[]>((text, earlier = []) => [...earlier, text]);

export function choice<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const chosen = choices.find((known) => known === text.trim().toLowerCase());
    if (chosen) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.${didYouMean(text, choices)}`);
  };
}

const rule = repeatable<Readonly<Record<string, number>>>((text, earlier = {}) => {
  const [, name, value] = /^\s*(\w+)\s*=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write a rule as NAME=NUMBER, such as lone=1.');
  const rules = { [name.toLowerCase()]: number(value), ...earlier };
  if (rules[name.toLowerCase()] === number(value)) return rules;
  throw new InvalidArgumentError(`The rule is given twice, and was ${rules[name.toLowerCase()]} before.`);
});

export function grouped(command: Command, heading: string, options: readonly Option[]): void {
  for (const option of options) command.addOption(option.helpGroup(`${heading}:`));
}

export function addExamples(command: Command, ...lines: string[]): void {
  command.addHelpText(
    'after',
    `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`,
  );
}

export function addDbFlag(command: Command): void {
  command.option('--db <file>', 'the database', DEFAULT_DB);
}

export function addJsonFlags(command: Command): void {
  addDbFlag(command);
  command.option('--json', 'print JSON');
}

export function addOutputFlags(command: Command): void {
  addJsonFlags(command);
  command.option('--output <format>', 'table, csv or markdown', choice(['table', 'csv', 'markdown']), 'table');
}

export function addAnchorFlag(command: Command): void {
  command.option('--anchor <bot=elo>', "fix a bot's rating, once for each group; otherwise the mean is 0", each);
}

export function addRatingFlags(command: Command): void {
  addAnchorFlag(command);
  command.option('--details', 'add the cross table, likelihood of superiority and seat advantage');
}

/** `purpose` says whether the flags choose what is played or filter what is read. */
export function addPoolFlags(command: Command, purpose: 'play' | 'filter' = 'play'): void {
  const unless = (value: string): string => (purpose === 'play' ? ` (default: ${value})` : '');
  grouped(command, purpose === 'play' ? 'Game' : 'Filters', [
    new Option(
      '--game <name|file>',
      `${GAME_NAMES.join(', ')}, or a game module's file or stored name${unless(DEFAULT_GAME)}`,
    ),
    new Option('--players <n>', `seats: 2 to 4 in duel, 2 to 8 in trigony${unless('2')}`).argParser(number),
    new Option('--size <WxH>', `the Trigony board${unless('5x5')}`),
    new Option(
      '--rule <name=n>',
      'any rule of the game, such as lone=1: in Trigony an area with no partner scores 1',
    ).argParser(rule),
  ]);
}

export function addGuardFlags(command: Command): void {
  const { memoryMb, watchdogMs, marginMs } = DEFAULT_GUARDS;
  grouped(command, 'Limits for each bot', [
    new Option('--memory <mb>', `memory (default: ${memoryMb})`).argParser(number),
    new Option('--watchdog <ms>', `the longest untimed move or start-up (default: ${watchdogMs})`).argParser(number),
    new Option('--time-margin <ms>', `how far a time limit may be overrun (default: ${marginMs})`).argParser(number),
  ]);
}

export function addLimitFlags(command: Command): void {
  grouped(command, 'Limits for each bot', [
    new Option('--move-time <ms>', 'time for a move').argParser(number),
    new Option('--clock <s+s>', 'seconds for the game, plus seconds gained with each move'),
    new Option('--nodes <n>', 'search nodes for a move').argParser(number),
  ]);
  addGuardFlags(command);
}

export function addSeedFlag(command: Command, fallback = 'a fresh one'): void {
  command.option('--seed <n>', `the same seed gives the same games (default: ${fallback})`, number);
}

/** For every command that plays a stored run, `resume` among them. */
export function addSessionFlags(command: Command): void {
  command
    .option('--workers <n>', 'games played at once (default: all cores)', number)
    .option('--queue <url>', `play on "arena worker" machines through Redis; needs ${SECRET_VARIABLE}`)
    .option('--logs <dir>', 'write what each bot logs or prints to a file in this folder')
    .option(
      '--keep-going',
      `play on although a bot has forfeited ${HOPELESS_FORFEITS} games and finished none, and accept a pass that rests on forfeits`,
    );
}

/** For every command that starts a run. */
export function addPlayFlags(command: Command): void {
  addSeedFlag(command);
  command.option('--notes', "store each move's time, nodes, evaluation and note");
  addSessionFlags(command);
  addPoolFlags(command);
  grouped(command, 'Game', [
    new Option('--opening-plies <n>', 'random first moves (default: enough to rarely repeat; 0 with a book)').argParser(
      number,
    ),
    new Option('--book <file>', 'openings, a list of moves on each line'),
  ]);
  addLimitFlags(command);
}
