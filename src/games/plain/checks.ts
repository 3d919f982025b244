// What a game's functions may return. Each check gives the problem in words, or undefined.
import { clip } from '../../base/errors.ts';
import { GAME_LIMITS, type Rules } from '../contract.ts';
import { splitMoves } from '../notation.ts';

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
  return typeof value === 'number' && (value | 0) === value && value >= 0 && value < count;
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
  for (let at = 0; at < moves.length; at++) {
    if (!isIndex(moves[at], names.length))
      return `listed ${shown(moves[at])}, and the moves are 0 to ${names.length - 1}`;
  }
  return undefined;
}

function problemOfNumbers(scores: unknown, players: number, areWhole: boolean): string | undefined {
  if (!Array.isArray(scores)) return `returned ${shown(scores)}, and not a list of scores`;
  if (scores.length !== players) return `returned ${scores.length} scores for ${players} seats`;
  for (let seat = 0; seat < players; seat++) {
    const score: unknown = scores[seat];
    if (typeof score === 'number' && Math.abs(score) <= GAME_LIMITS.score && (!areWhole || Number.isInteger(score)))
      continue;
    const kind = areWhole ? 'whole number' : 'number';
    return `gave seat ${seat} ${shown(score)}, and a score is a ${kind} within ${GAME_LIMITS.score} of 0`;
  }
  return undefined;
}

export function problemOfScores(scores: unknown, { rules }: Bounds): string | undefined {
  return problemOfNumbers(scores, rules.players, true);
}

export function problemOfGuesses(guesses: unknown, { rules }: Pick<Bounds, 'rules'>): string | undefined {
  return problemOfNumbers(guesses, rules.players, false);
}

export function problemOfPosition(position: unknown): string | undefined {
  return position === undefined ? 'returned nothing, and not a position' : undefined;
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
