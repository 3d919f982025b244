// From a flag's text to its value. Ranges are checked where the values are used.
import { InvalidArgumentError, type Option } from 'commander';
import { didYouMean } from '../base/errors.ts';
import { parseShare, readNumber } from '../base/numerals.ts';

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

export function choice<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const chosen = choices.find((known) => known === text.trim().toLowerCase());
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

function rules(text: string, earlier: Readonly<Record<string, number>> = {}): Record<string, number> {
  const [, name, value] = /^\s*(\w+)\s*=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write a rule as NAME=NUMBER, such as lone=1.');
  const all = { [name.toLowerCase()]: number(value), ...earlier };
  if (all[name.toLowerCase()] === number(value)) return all;
  throw new InvalidArgumentError(`The rule is given twice, and was ${all[name.toLowerCase()]} before.`);
}

const texts = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];
const numbers = (text: string, earlier: readonly number[] = []): number[] => [...earlier, ...words(text).map(number)];
const ids = (text: string, earlier: readonly number[] = []): number[] => [...earlier, ...text.split(',').map(count)];

/** These add to the earlier values of their flag. */
const REPEATABLE = { words, rules, texts, numbers, ids, anchors: texts };

/** By the kind of the option. */
export const PARSERS = { ...REPEATABLE, number, count, share, text: undefined, switch: undefined };

export function isRepeatable({ parseArg }: Option): boolean {
  return Object.values<unknown>(REPEATABLE).includes(parseArg);
}
