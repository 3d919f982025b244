// Callers in plain JavaScript have no type checker, and a key that was ignored would give wrong results silently.
import { z } from 'zod';
import { didYouMean, InputError } from '../base/errors.ts';
import type { PoolOptions } from '../tournament/pool-options.ts';

/** The kind of each option. Ranges are checked where the flags' are. */
export type Shape<Options> = Record<keyof Options, z.ZodType>;

export const number = z.number();
export const text = z.string();
export const flag = z.boolean();
export const rules = z.record(text, number);
const oneAnchor = z.union([text, z.strictObject({ bot: text, elo: number })]);
export const anchor = z.union([oneAnchor, z.array(oneAnchor)]);

export const POOL: Shape<PoolOptions> = { game: text, players: number, size: text, rule: rules };

/** Returns `options`, or throws an InputError that names the one at fault. Only the `required` ones must be there. */
export function checked<Options>(options: Options, shape: Shape<Options>, required: z.ZodRawShape = {}): Options {
  const [issue] = z.strictObject(shape).partial().extend(required).safeParse(options).error?.issues ?? [];
  if (issue === undefined) return options;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    throw new InputError(`Unknown option "${issue.keys[0]}".${didYouMean(issue.keys[0], Object.keys(shape))}`);
  }
  throw new InputError(`${issue.path.join('.') || 'options'}: ${issue.message}.`);
}
