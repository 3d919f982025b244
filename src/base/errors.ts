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

/** A game broke its contract. That stops the command, and costs no bot anything. */
export class GameFault extends InputError {
  override name = 'GameFault';
}

/** The arena could not go on, through no fault of the input: disk, database or queue. */
export class OperationError extends Error {
  override name = 'OperationError';
}

/** Work was stopped from outside, as by Ctrl-C. */
export class Interrupted extends Error {
  override name = 'Interrupted';
}

/** Each comes before the class that it extends. */
const FOR_USERS = [GameFault, ChangedBot, InputError, OperationError];

/** An error loses its class between threads, so one that is meant for the user travels as data. */
export interface Refusal {
  readonly refusal: string;
  readonly kind: number;
}

/** Throws any other error on. */
export function refusalFor(error: unknown): Refusal {
  const kind = FOR_USERS.findIndex((each) => error instanceof each);
  if (kind < 0) throw error;
  return { refusal: messageOf(error), kind };
}

/** The reply itself, unless it is a refusal, which is thrown as the error that it was. */
export function accepted<Reply extends object>(reply: Reply | Refusal): Reply {
  if ('refusal' in reply) throw new FOR_USERS[reply.kind](reply.refusal);
  return reply;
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

type Recovered<T, Other> = T extends Promise<infer Value> ? Promise<Value | Other> : T | Other;

/** The result of `action`, or else what `instead` makes of the InputError that it throws or rejects with. */
export function unlessRefused<T, Other>(action: () => T, instead: (error: InputError) => Other): Recovered<T, Other> {
  const recover = (error: unknown): Other => {
    if (error instanceof InputError) return instead(error);
    throw error;
  };
  try {
    const result = action();
    return (result instanceof Promise ? result.catch(recover) : result) as Recovered<T, Other>;
  } catch (error) {
    return recover(error) as Recovered<T, Other>;
  }
}

/** The same with that error as the result. */
export function orRefusal<T>(action: () => T): Recovered<T, InputError> {
  return unlessRefused(action, (error) => error);
}

/** Runs `action`, and passes any InputError from it through `change`. */
export function rethrowing<T>(action: () => T, change: (error: InputError) => unknown): T {
  return unlessRefused(action, (error) => {
    throw change(error);
  }) as T;
}

/** Runs `action`, and puts `place` in front of the message of any InputError from it. */
export function at<T>(place: string, action: () => T): T {
  return rethrowing(action, (error) => located(place, error));
}

/** Runs `action`, and marks any InputError from it as the fault of `option`. */
export function forOption<T>(option: string, action: () => T): T {
  return rethrowing(action, (error) => Object.assign(error, { option: error.option ?? option }));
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
