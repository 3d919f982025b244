import { distance } from 'fastest-levenshtein';

const MOST_NAMED = 50;

/** Bad usage or input. The message names the cause and is shown without a stack. */
export class InputError extends Error {
  override name = 'InputError';
  /** The option at fault, so that a caller who read it from a file can name the line. */
  option?: string;
}

/** A bot is no longer the one that its hash stands for. That stops the command, and is no forfeit. */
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
  const more = known.length > MOST_NAMED ? ` and ${known.length - MOST_NAMED} more` : '';
  const choices = known.length > 0 ? `Known: ${known.slice(0, MOST_NAMED).join(', ')}${more}.` : 'There are none.';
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

/** Runs `action`, and puts `place` in front of the message of any InputError that it throws. */
export function at<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw located(place, error);
  }
}

export function blamingOption(option: string, error: unknown): unknown {
  if (error instanceof InputError) error.option ??= option;
  return error;
}

/** Runs `action`, and lays any InputError that it throws on `option`. */
export function forOption<T>(option: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw blamingOption(option, error);
  }
}

/** Cuts text that a message quotes. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}
