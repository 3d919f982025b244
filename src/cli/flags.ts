// Flags that several commands share. Here they are only read; their ranges are checked where they are used.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_DB } from '../base/defaults.ts';
import { didYouMean } from '../base/errors.ts';
import { parseShare, readNumber } from '../base/numerals.ts';
import { flagOf } from '../options/errors.ts';
import {
  GUARD_OPTIONS,
  LIMIT_OPTIONS,
  OPENING_OPTIONS,
  POOL_OPTIONS,
  RATING_OPTIONS,
  SESSION_OPTIONS,
  START_OPTIONS,
  type OptionTable,
} from '../options/table.ts';
import type { OutputFormat } from '../text/table.ts';
import { repeatable } from './repeats.ts';

export interface OutputFlags {
  readonly db: string;
  readonly json?: boolean;
  readonly output: OutputFormat;
}

export function number(text: string): number {
  const value = readNumber(text);
  if (!Number.isFinite(value)) throw new InvalidArgumentError('It must be a number, such as 1000 or 0.5.');
  return value;
}

export function count(text: string): number {
  const value = readNumber(text);
  if (!Number.isSafeInteger(value) || value < 0)
    throw new InvalidArgumentError('It must be a whole number, 0 or more.');
  return value;
}

/** Words apart by commas, semicolons or spaces. The flag may be repeated. */
const list = repeatable<readonly string[]>((text, earlier = []) => {
  const words = text.split(/[\s,;]+/).filter((word) => word !== '');
  if (words.length === 0) throw new InvalidArgumentError('It must not be empty.');
  return [...earlier, ...words];
});

/** One value each time that the flag is given. */
const each = repeatable<readonly string[]>((text, earlier = []) => [...earlier, text]);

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

function share(text: string): number {
  const value = parseShare(text);
  if (value === undefined) throw new InvalidArgumentError('It must be a score, such as 40% or 0.4.');
  return value;
}

const numbers = repeatable<readonly number[]>((text, earlier = []) => [...earlier, ...list(text).map(number)]);

const PARSERS = {
  number,
  numbers,
  share,
  words: list,
  texts: each,
  rules: rule,
  anchors: each,
  text: undefined,
  switch: undefined,
};

function flagsOf(table: OptionTable, hasDefaults = true): Option[] {
  return Object.entries(table).map(([name, { kind, value, choices, help, usual }]) => {
    const text = usual !== undefined && hasDefaults ? `${help} (default: ${usual})` : help;
    const option = new Option(value ? `${flagOf(name)} <${value}>` : flagOf(name), text);
    const parse = choices ? choice(choices) : PARSERS[kind];
    return parse ? option.argParser<unknown>(parse as (text: string) => unknown) : option;
  });
}

export function addFlags(command: Command, table: OptionTable): void {
  for (const option of flagsOf(table)) command.addOption(option);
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

export function addRatingFlags(command: Command): void {
  addFlags(command, RATING_OPTIONS);
  command.option('--details', 'add the cross table, likelihood of superiority and seat advantage');
}

/** `purpose` says whether the flags choose what is played or filter what is read. */
export function addPoolFlags(command: Command, purpose: 'play' | 'filter' = 'play'): void {
  grouped(command, purpose === 'play' ? 'Game' : 'Filters', flagsOf(POOL_OPTIONS, purpose === 'play'));
}

export function addGuardFlags(command: Command): void {
  grouped(command, 'Limits for each bot', flagsOf(GUARD_OPTIONS));
}

export function addLimitFlags(command: Command): void {
  grouped(command, 'Limits for each bot', flagsOf({ ...LIMIT_OPTIONS, ...GUARD_OPTIONS }));
}

export function addSeedFlag(command: Command, usual: string = START_OPTIONS.seed.usual): void {
  addFlags(command, { seed: { ...START_OPTIONS.seed, usual } });
}

/** For every command that starts a run. */
export function addPlayFlags(command: Command): void {
  addFlags(command, { ...START_OPTIONS, ...SESSION_OPTIONS });
  grouped(command, 'Game', flagsOf({ ...POOL_OPTIONS, ...OPENING_OPTIONS }));
  addLimitFlags(command);
}
