import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import { packagePath } from '../files/package.ts';
import { GAME_NAME } from '../games/from-definition.ts';
import { GAME_NAMES } from '../games/index.ts';

export const KINDS = ['bot', 'game'] as const;
export type Kind = (typeof KINDS)[number];

function sourceOf(kind: Kind, name: string, game?: string): string {
  const example = (file: string): string => readFileSync(packagePath(`examples/${file}.ts`), 'utf8');
  if (kind === 'bot') {
    const claim = game === undefined ? '' : `\n  games: ['${game}'],`;
    return example('starter').replace("'starter',", () => `${JSON.stringify(name)},${claim}`);
  }
  if (!GAME_NAME.test(name) || GAME_NAMES.some((known) => known === name.toLowerCase())) {
    throw new InputError(
      `"${name}" cannot name a new game. Use letters, digits, - and _, and no built-in game's name.`,
    );
  }
  return example('take-away').replace("'take-away'", `'${name}'`);
}

/** Writes a working bot or game to `name`, with ".ts" added if it is missing, and returns the path. Never overwrites. */
export function scaffold(kind: Kind, name: string, game?: string): string {
  if (/\.[cm]?js$/.test(name))
    throw new InputError(`The new ${kind} is TypeScript: leave the extension out, or use .ts.`);
  const path = name.endsWith('.ts') ? name : `${name}.ts`;
  if (/(^|[\\/])\s*\.ts$/.test(path)) throw new InputError(`Give the ${kind} a name, as in "arena new my-${kind}".`);
  if (existsSync(path)) throw new InputError(`"${path}" exists already. Choose another name.`);
  const source = sourceOf(kind, parse(path).name, game);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, source, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`Cannot write "${path}": ${messageOf(error)}`);
  }
  return path;
}
