import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../files/package.ts';
import { isBuiltIn } from '../games/index.ts';
import { sha256 } from './hash.ts';
import { RELEASED_BOTS } from './released.ts';

/** Puts level10 after level9. A collator would spend 15 ms of every command on loading its tables. */
const padded = (name: string): string => name.replace(/\d+/, (digits) => digits.padStart(2, '0'));

/** Every TypeScript file directly in `bots/` is a built-in bot of that name. */
export function builtinNames(): string[] {
  return readdirSync(packagePath('bots'))
    .filter((file) => /^[^.]+\.ts$/.test(file))
    .map((file) => file.slice(0, -'.ts'.length))
    .toSorted((one, other) => (padded(one) < padded(other) ? -1 : 1));
}

export function builtinPath(name: string): string {
  return packagePath(`bots/${name}.ts`);
}

/** The version of a bot's play in each built-in game, and under `other` in all games of users. */
export type PlayVersions = Readonly<Record<string, number | undefined>>;

export function playVersionsOf(name: string): PlayVersions {
  const all = JSON.parse(readFileSync(packagePath('bots/versions.json'), 'utf8')) as Record<string, PlayVersions>;
  return all[name] ?? {};
}

/** A built-in bot's hash says how it plays, and not how it is written. Version 1 keeps the hash that ratings are stored under. */
export function declaredHash(name: string, game: string, versions = playVersionsOf(name)): string | undefined {
  const kind = isBuiltIn(game) ? game : 'other';
  const version = versions[kind];
  if (version === undefined) return undefined;
  return (version === 1 ? RELEASED_BOTS[name]?.hash : undefined) ?? sha256(JSON.stringify([name, kind, version]));
}
