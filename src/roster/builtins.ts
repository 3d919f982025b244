import { readdirSync } from 'node:fs';
import { packagePath } from '../files/package.ts';
import { GAME_NAMES } from '../games/index.ts';
import type { BotProfile } from '../sdk/profile.ts';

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

/** The levels play only the games that they were made for. Said in their code, that would part them from their ratings. */
export function builtinProfile(name: string, declared: BotProfile): BotProfile {
  return name.startsWith('level') ? { ...declared, games: GAME_NAMES } : declared;
}
