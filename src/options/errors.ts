import { InputError } from '../base/errors.ts';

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
