import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { InputError, messageOf } from '../errors.ts';
import type { GameName } from '../games/index.ts';
import { packagePath } from '../paths.ts';

/** Writes a working bot to `name`, with ".ts" added if it is missing, and returns the path. Never overwrites. */
export function scaffoldBot(name: string, game?: GameName): string {
  if (/\.[cm]?js$/.test(name)) throw new InputError('The new bot is TypeScript: leave the extension out, or use .ts.');
  const path = name.endsWith('.ts') ? name : `${name}.ts`;
  if (/(^|[\\/])\s*\.ts$/.test(path)) throw new InputError('Give the bot a name, as in "arena new my-bot".');
  if (existsSync(path)) throw new InputError(`"${path}" exists already. Choose another name.`);
  const source = readFileSync(packagePath('examples/starter.ts'), 'utf8')
    .replace("'starter'", () => JSON.stringify(parse(path).name))
    .replace("['duel', 'trigony']", (both) => (game ? `['${game}']` : both));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, source, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`Cannot write "${path}": ${messageOf(error)}`);
  }
  return path;
}
