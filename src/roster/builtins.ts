import { readdirSync } from 'node:fs';
import { packagePath } from '../paths.ts';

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
