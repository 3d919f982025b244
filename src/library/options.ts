// Callers in plain JavaScript have no type checker, and a key that was ignored would give wrong results silently.
import { z } from 'zod';
import { didYouMean, InputError } from '../base/errors.ts';
import { flagOf } from '../options/errors.ts';
import type { OptionKind } from '../options/table.ts';

/** The kind of each option. Ranges are checked where the flags' are. */
export type Shape<Options> = Record<keyof Options, z.ZodType>;

const oneAnchor = z.union([z.string(), z.strictObject({ bot: z.string(), elo: z.number() })]);

const KINDS: Record<OptionKind, z.ZodType> = {
  number: z.number(),
  share: z.number(),
  numbers: z.array(z.number()),
  text: z.string(),
  words: z.array(z.string()),
  texts: z.array(z.string()),
  switch: z.boolean(),
  rules: z.record(z.string(), z.number()),
  anchors: z.union([oneAnchor, z.array(oneAnchor)]),
};

export function shapeOf<Table extends Record<string, { readonly kind: OptionKind }>>(
  table: Table,
): Record<keyof Table, z.ZodType> {
  return Object.fromEntries(Object.entries(table).map(([name, { kind }]) => [name, KINDS[kind]])) as Shape<Table>;
}

/** An error about an option is worded for the command line, where `moveTime` is `--move-time`. */
function namingOptions(error: unknown, names: readonly string[]): unknown {
  if (!(error instanceof InputError) || !names.includes(error.option ?? '')) return error;
  const nameOf = (flag: string): string => names.find((name) => flagOf(name) === flag) ?? flag;
  error.message = error.message.replaceAll(/(?<!\S)--[a-z][a-z\d-]*/g, nameOf);
  return error;
}

/** Checks `options` and passes them to `use`. Only the `required` ones must be there. An InputError names the one at fault. */
export function withOptions<Options, Result>(
  options: Options,
  shape: NoInfer<Shape<Options>>,
  use: (options: Options) => Result,
  required: z.ZodRawShape = {},
): Result {
  const [issue] = z.strictObject(shape).partial().extend(required).safeParse(options).error?.issues ?? [];
  const names = Object.keys(shape);
  if (issue?.code === 'unrecognized_keys' && issue.path.length === 0) {
    throw new InputError(`Unknown option "${issue.keys[0]}".${didYouMean(issue.keys[0], names)}`);
  }
  if (issue) throw new InputError(`${issue.path.join('.') || 'options'}: ${issue.message}.`);
  const fail = (error: unknown): never => {
    throw namingOptions(error, names);
  };
  try {
    const result = use(options);
    return (result instanceof Promise ? result.catch(fail) : result) as Result;
  } catch (error) {
    return fail(error);
  }
}
