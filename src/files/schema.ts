import type { z } from 'zod';
import { didYouMean, InputError } from '../base/errors.ts';
import type { YamlFile } from './yaml.ts';

/** Checks a file against a schema. An error names the line and column; `knownKeys` supply near matches. */
export function checkFile<T>(file: YamlFile, schema: z.ZodType<T>, knownKeys: readonly string[]): T {
  const result = schema.safeParse(file.data);
  if (result.success) return result.data;
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    throw new InputError(
      `${file.placeOfKey([...issue.path, key])}: Unknown key "${key}".${didYouMean(key, knownKeys)}`,
    );
  }
  const keys = issue.path.map(
    (key, depth) => (depth === 0 && knownKeys.find((known) => plainKey(known) === plainKey(String(key)))) || key,
  );
  throw new InputError(`${file.placeOf(issue.path)}: ${keys.join('.')}: ${issue.message}.`);
}

/** "move-time", "moveTime" and "Move_Time" are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replaceAll(/[-_\s]/g, '');
}
