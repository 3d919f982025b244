import { distance } from 'fastest-levenshtein';
import { firstFew } from './numerals.ts';

const MOST_NAMED = 50;

/** Bad usage or input. The message names the cause and is shown without a stack. */
export class InputError extends Error {
  override name = 'InputError';
  /** The option at fault, so that a caller who read it from a file can name the line. */
  option?: string;
}

/** A bot's inputs have changed since it was hashed. This stops the command, and does not count as a forfeit. */
export class ChangedBot extends InputError {}

/** The arena could not go on, through no fault of the input: disk, database or queue. */
export class OperationError extends Error {
  override name = 'OperationError';
}

/** Work was stopped from outside, as by Ctrl-C. */
export class Interrupted extends Error {
  override name = 'Interrupted';
}

/** A sentence that offers the nearest candidate, with a leading space; empty when none is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}

export function unknownName(kind: string, word: string, known: readonly string[]): InputError {
  const choices = known.length > 0 ? `Known: ${firstFew(known, MOST_NAMED)}.` : 'There are none.';
  return new InputError(`Unknown ${kind} "${word}".${didYouMean(word, known)} ${choices}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Puts `place` in front of an InputError's message, and leaves other errors as they are. */
export function located(place: string, error: unknown): unknown {
  if (error instanceof InputError) error.message = `${place}: ${error.message}`;
  return error;
}

/** Runs `action`, and passes what it throws or rejects with through `change`. */
export function rethrowing<T>(action: () => T, change: (error: unknown) => unknown): T {
  try {
    const result = action();
    return result instanceof Promise ? (result.catch((error) => Promise.reject(change(error))) as T) : result;
  } catch (error) {
    throw change(error);
  }
}

/** Runs `action`, and puts `place` in front of the message of any InputError from it. */
export function at<T>(place: string, action: () => T): T {
  return rethrowing(action, (error) => located(place, error));
}

function blamingOption(option: string, error: unknown): unknown {
  if (error instanceof InputError) error.option ??= option;
  return error;
}

/** Runs `action`, and marks any InputError from it as the fault of `option`. */
export function forOption<T>(option: string, action: () => T): T {
  return rethrowing(action, (error) => blamingOption(option, error));
}

/** As `Promise.all`, but it waits for all of them, so that the error is the first in the list and not the quickest. */
export async function allInOrder<T>(promises: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Undefined if `action` throws. For questions to the system where every failure means "no". */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Cuts text that a message quotes. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}
