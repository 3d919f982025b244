// The keys that several kinds of check have, and the forms of their values.
import { z } from 'zod';
import { parseShare, readNumber, splitChoices } from '../../base/numerals.ts';

export const text = z.string('expected text').trim();
export const number = text.transform(readNumber).pipe(z.number('expected a number'));
export const flag = text.pipe(z.stringbool('expected true or false'));
export const share = text.transform(parseShare).pipe(z.number('expected a share from 0% to 100%'));

const texts = z.preprocess((given) => [given].flat(), z.array(text));
/** A number, "2/3/4" or a list. */
const numbers = texts.transform((list) => list.flatMap(splitChoices)).pipe(z.array(number));

export const COMMON_KEYS = {
  name: text,
  kind: text.transform((kind) => kind.toLowerCase()),
  include: text,
  bot: text,
  game: texts,
  players: numbers,
  size: texts,
  rule: z.record(z.string(), numbers),
  seed: number,
  nodes: number,
  moveTime: number,
  clock: text,
};
export const GAME_KEYS = { games: number, openingPlies: number, book: text };
export const PLAYED_KEYS = { opponent: text, ...GAME_KEYS };

/** What a check with these keys of its own may state. */
export type Values<Keys extends z.ZodRawShape = {}> = Partial<z.infer<z.ZodObject<typeof COMMON_KEYS & Keys>>>;
