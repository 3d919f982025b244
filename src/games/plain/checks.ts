// What a game's functions may return. Each check gives the problem in words, or undefined.
import { clip } from '../../base/errors.ts';
import { GAME_LIMITS, type Rules } from '../contract.ts';
import { splitMoves } from '../notation.ts';

const POSITION_LIMITS = { values: 100_000, depth: 64 };
const MAX_NAME_LENGTH = 40;
const MAX_SHAPES = 20_000;

/** What a game's answers must fit. */
interface Bounds {
  readonly rules: Rules;
  readonly names: readonly string[];
}

export type Check = (answer: unknown, bounds: Bounds) => string | undefined;

export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, 40));
  return Array.isArray(value) ? 'a list' : typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function isIndex(value: unknown, count: number): boolean {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;
}

export function problemOfNames(names: unknown): string | undefined {
  if (!Array.isArray(names) || names.length === 0) return `returned ${shown(names)}, and not the names of the moves`;
  if (names.length > GAME_LIMITS.moves) return `returned ${names.length} moves, and the limit is ${GAME_LIMITS.moves}`;
  const seen = new Set<string>();
  for (const name of names as unknown[]) {
    const isWord = typeof name === 'string' && splitMoves(`${name} ${name}`).join(' ') === `${name} ${name}`;
    if (!isWord || name.length > MAX_NAME_LENGTH || /[\s#"\p{Cc}]/u.test(name)) {
      return (
        `named a move ${shown(name)}. A name is text of up to ${MAX_NAME_LENGTH} characters without a space or one of ` +
        ',;#" that neither starts nor ends with "-", and is no move number such as "1."'
      );
    }
    if (seen.has(name)) return `named two moves ${shown(name)}`;
    seen.add(name);
  }
  return undefined;
}

export function problemOfText(text: unknown): string | undefined {
  return typeof text === 'string' ? undefined : `returned ${shown(text)}, and not text`;
}

export function problemOfSeat(seat: unknown, { rules: { players } }: Bounds): string | undefined {
  return isIndex(seat, players) ? undefined : `returned ${shown(seat)}, and the seats are 0 to ${players - 1}`;
}

export function problemOfMoves(moves: unknown, { names }: Bounds): string | undefined {
  if (!Array.isArray(moves)) return `returned ${shown(moves)}, and not a list of moves`;
  const stranger = moves.findIndex((move) => !isIndex(move, names.length));
  return stranger < 0 ? undefined : `listed ${shown(moves[stranger])}, and the moves are 0 to ${names.length - 1}`;
}

export function problemOfScores(scores: unknown, { rules: { players } }: Bounds): string | undefined {
  if (!Array.isArray(scores)) return `returned ${shown(scores)}, and not a list of scores`;
  if (scores.length !== players) return `returned ${scores.length} scores for ${players} seats`;
  const stranger = scores.findIndex((score) => !Number.isInteger(score) || Math.abs(score) > GAME_LIMITS.score);
  if (stranger < 0) return undefined;
  return `gave seat ${stranger} ${shown(scores[stranger])}, and a score is a whole number within ${GAME_LIMITS.score} of 0`;
}

export function problemOfGuesses(guesses: unknown, { rules: { players } }: Pick<Bounds, 'rules'>): string | undefined {
  if (!Array.isArray(guesses)) return `returned ${shown(guesses)}, and not a list of scores`;
  if (guesses.length !== players) return `returned ${guesses.length} scores for ${players} seats`;
  const stranger = guesses.findIndex((guess) => !Number.isFinite(guess) || Math.abs(guess) > GAME_LIMITS.score);
  if (stranger < 0) return undefined;
  return `gave seat ${stranger} ${shown(guesses[stranger])}, and a score is a number within ${GAME_LIMITS.score} of 0`;
}

/** Freezes a position on the way. What is frozen already came from an earlier one, and is passed over. */
export function problemOfPosition(position: unknown): string | undefined {
  if (position === undefined) return 'returned nothing, and not a position';
  let values = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (++values > POSITION_LIMITS.values) return `over ${POSITION_LIMITS.values} values, which is the limit`;
    if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint')
      return `a ${typeof value}`;
    if (typeof value !== 'object') return undefined;
    if (value === null || Object.isFrozen(value)) return undefined;
    if (depth === POSITION_LIMITS.depth) return `over ${POSITION_LIMITS.depth} levels, which is the limit`;
    const isList = Array.isArray(value);
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (!isList && prototype !== null && prototype !== Object.prototype) return `a ${prototype.constructor.name}`;
    for (const part of isList ? (value as unknown[]) : Object.values(value)) {
      const problem = visit(part, depth + 1);
      if (problem) return problem;
    }
    Object.freeze(value);
    return undefined;
  };
  const problem = visit(position, 0);
  return problem && `returned a position with ${problem}. A position is made of numbers, text, lists and plain objects`;
}

export function problemOfShapes(shapes: unknown, { rules: { players }, names }: Bounds): string | undefined {
  if (!Array.isArray(shapes)) return `returned ${shown(shapes)}, and not a list of shapes`;
  if (shapes.length > MAX_SHAPES) return `returned ${shapes.length} shapes, and the limit is ${MAX_SHAPES}`;
  const isPlace = (place: unknown): boolean =>
    Array.isArray(place) && place.length === 2 && place.every(Number.isFinite);
  const isPath = (places: unknown): boolean => Array.isArray(places) && places.length > 1 && places.every(isPlace);
  for (const [index, shape] of (shapes as (Record<string, unknown> | null)[]).entries()) {
    const { dot, line, area, text, at, size, seat, move } = shape ?? {};
    const isSized = isPlace(dot) || isPath(line) || (typeof text === 'string' && isPlace(at));
    if (!isPath(area) && !(isSized && Number.isFinite(size) && (size as number) > 0)) {
      return `made shape ${index} none of { dot, size }, { line, size }, { area } and { text, at, size }`;
    }
    if (seat !== undefined && !isIndex(seat, players))
      return `gave shape ${index} the seat ${shown(seat)}, which does not exist`;
    if (move !== undefined && !isIndex(move, names.length))
      return `gave shape ${index} the move ${shown(move)}, which does not exist`;
  }
  return undefined;
}
