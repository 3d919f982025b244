// Callers in plain JavaScript have no type checker, and a key that was ignored would give wrong results silently.
import { z } from 'zod';
import { didYouMean, InputError, rethrowing } from '../base/errors.ts';
import { flagOf } from '../options/errors.ts';
import type { OptionKind, OptionRow } from '../options/table.ts';

/** An option's row, or a schema where it has none. Ranges are checked where the flags' are. */
type Check = Pick<OptionRow, 'kind' | 'choices'> | z.ZodType;

const oneAnchor = z.union([z.string(), z.strictObject({ bot: z.string(), elo: z.number() })]);

const oneOrMore = (one: z.ZodType, name: string): z.ZodType =>
  z.union([one, z.array(one)], `expected ${name}, or a list of them`);

const KINDS: Record<OptionKind, z.ZodType> = {
  number: z.number(),
  count: z.int().min(0),
  share: z.number(),
  numbers: z.array(z.number()),
  ids: z.array(z.number()),
  text: z.string(),
  words: z.array(z.string()),
  texts: z.array(z.string()),
  switch: z.boolean(),
  numberChoices: oneOrMore(z.number(), 'a number'),
  textChoices: oneOrMore(z.string(), 'a string'),
  rules: z.record(z.string(), oneOrMore(z.number(), 'a number')),
  anchors: z.union([oneAnchor, z.array(oneAnchor)]),
};

function schemaOf(check: Check): z.ZodType {
  if (check instanceof z.ZodType) return check;
  return check.choices ? z.enum(check.choices) : KINDS[check.kind];
}

/** An error about an option is worded for the command line, where `moveTime` is `--move-time`. */
function namingOptions(error: InputError, names: readonly string[]): InputError {
  if (!names.includes(error.option ?? '')) return error;
  const nameOf = (flag: string): string => names.find((name) => flagOf(name) === flag) ?? flag;
  error.message = error.message.replaceAll(/(?<!\S)--[a-z][a-z\d-]*/g, nameOf);
  return error;
}

/** Checks `options` and passes them to `use`. Only the `required` ones must be there. An InputError names the one at fault. */
export function withOptions<Options, Result>(
  options: Options,
  checks: NoInfer<Record<keyof Options, Check>>,
  use: (options: Options) => Result,
  required: readonly (string | undefined)[] = [],
): Result {
  const names = Object.keys(checks);
  const shape = Object.entries<Check>(checks).map(([name, check]) => [
    name,
    required.includes(name) ? schemaOf(check) : schemaOf(check).optional(),
  ]);
  const [issue] = z.strictObject(Object.fromEntries(shape)).safeParse(options).error?.issues ?? [];
  if (issue?.code === 'unrecognized_keys' && issue.path.length === 0) {
    throw new InputError(`Unknown option "${issue.keys[0]}".${didYouMean(issue.keys[0], names)}`);
  }
  if (issue) throw new InputError(`${issue.path.join('.') || 'options'}: ${issue.message}.`);
  return rethrowing(
    () => use(options),
    (error) => namingOptions(error, names),
  );
}
