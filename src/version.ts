import { readFileSync } from 'node:fs';
import { packagePath } from './paths.ts';

export function arenaVersion(): string {
  return (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}
