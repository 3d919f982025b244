import { InputError } from '../../base/errors.ts';
import type { Move } from '../contract.ts';
import { bandBetween, duelGeometry } from './geometry.ts';

const { bands, posts } = duelGeometry;
const BY_NAME = new Map(bands.map((band, move) => [band.name, move]));

export function formatBand(move: Move): string {
  if (bands[move] === undefined) throw new RangeError(`${move} is no band; bands are 0 to 47.`);
  return bands[move].name;
}

export function parseBand(text: string): Move {
  return BY_NAME.get(text) ?? parseEnds(text);
}

function parseEnds(text: string): Move {
  const names = text.toLowerCase().split('-');
  const ends = names.map((name) => posts.findIndex((post) => post.name === name.trim()));
  if (ends.length !== 2 || ends.includes(-1)) {
    throw new InputError(`"${text}" is no band: write two posts of the board, such as a1-a4.`);
  }
  const move = bandBetween(ends[0], ends[1]);
  if (move < 0) throw new InputError(`"${text}" is no band: it must span four posts in a straight line.`);
  return move;
}
