import { readdirSync } from 'node:fs';
import { packagePath } from '../files/package.ts';
import { GAME_NAMES } from '../games/index.ts';
import type { BotProfile } from '../sdk/profile.ts';

/** Every TypeScript file directly in `bots/` is a built-in bot of that name. */
export function builtinNames(): string[] {
  return readdirSync(packagePath('bots'))
    .filter((file) => /^[^.]+\.ts$/.test(file))
    .map((file) => file.slice(0, -'.ts'.length))
    .toSorted(new Intl.Collator('en', { numeric: true }).compare);
}

export function builtinPath(name: string): string {
  return packagePath(`bots/${name}.ts`);
}

/** The levels play only the games that they were made for. Said in their code, that would part them from their ratings. */
export function builtinProfile(name: string, declared: BotProfile): BotProfile {
  return name.startsWith('level') ? { ...declared, games: GAME_NAMES } : declared;
}
