// From a flag's text to its value. Ranges are checked where the values are used.
import { InvalidArgumentError, type Option } from 'commander';
import { didYouMean } from '../base/errors.ts';
import { parseShare, readNumber, splitChoices } from '../base/numerals.ts';
import type { OneOrMore, OptionRow } from './table.ts';

type Parser = (text: string, earlier?: unknown) => unknown;

function number(text: string): number {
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

function share(text: string): number {
  const value = parseShare(text);
  if (value === undefined) throw new InvalidArgumentError('It must be a score, such as 40% or 0.4.');
  return value;
}

function choice<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const chosen = [text, text.trim().toLowerCase()].find((each): each is T => choices.includes(each as T));
    if (chosen) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.${didYouMean(text, choices)}`);
  };
}

/** Apart by commas, semicolons or spaces. */
function words(text: string, earlier: readonly string[] = []): string[] {
  const added = text.split(/[\s,;]+/).filter((word) => word !== '');
  if (added.length === 0) throw new InvalidArgumentError('It must not be empty.');
  return [...earlier, ...added];
}

/** Repeats are dropped, and a single value is no list. */
function choices<Value>(earlier: OneOrMore<Value>, added: readonly Value[]): OneOrMore<Value> {
  const values = [...new Set([earlier, added].flat() as Value[])];
  return values.length === 1 ? values[0] : values;
}

const textChoices = (text: string, earlier: OneOrMore<string> = []): OneOrMore<string> => choices(earlier, [text]);
const numberChoices = (text: string, earlier: OneOrMore<number> = []): OneOrMore<number> =>
  choices(earlier, splitChoices(text).map(number));

function rule(text: string, earlier: Record<string, OneOrMore<number>> = {}): Record<string, OneOrMore<number>> {
  const [, name, values] = /^\s*(\w+)\s*=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write a rule as NAME=NUMBER, such as lone=1.');
  const all = { [name.toLowerCase()]: numberChoices(values), ...earlier };
  const before = [all[name.toLowerCase()]].flat().join('/');
  if (before === [numberChoices(values)].flat().join('/')) return all;
  throw new InvalidArgumentError(`The rule is given twice, and was ${before} before.`);
}

/** Several may stand in one text. */
const rules = (text: string, earlier = {}): ReturnType<typeof rule> =>
  text.split(/[\s,]+(?=\w+\s*=)/).reduce((all, one) => rule(one, all), earlier);
const texts = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];
const numbers = (text: string, earlier: readonly number[] = []): number[] => [...earlier, ...words(text).map(number)];
const ids = (text: string, earlier: readonly number[] = []): number[] => [...earlier, ...words(text).map(count)];

/** These add to the earlier values of their flag. */
const REPEATABLE = { words, rules, texts, numbers, ids, anchors: texts, numberChoices, textChoices };

const PARSERS = { ...REPEATABLE, number, count, share, text: undefined, switch: undefined };

/** Undefined where the text is the value. */
export function parserOf({ kind, choices: known }: Pick<OptionRow, 'kind' | 'choices'>): Parser | undefined {
  return (known ? choice(known) : PARSERS[kind]) as Parser | undefined;
}

export function isRepeatable({ parseArg }: Option): boolean {
  return Object.values<unknown>(REPEATABLE).includes(parseArg);
}
