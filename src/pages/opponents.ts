import { loadBundle } from '../embed/load.ts';
import { builtinNames, builtinPath, builtinProfile } from '../roster/builtins.ts';
import { bundleModule } from '../roster/bundle.ts';
import { profileOf } from '../sdk/profile.ts';
import type { Opponent } from '../web/page-data.ts';

/** An opponent before a page decides how its code travels. */
export interface BundledOpponent extends Omit<Opponent, 'source'> {
  readonly code: string;
}

export function isLevel(name: string): boolean {
  return /^level\d+$/.test(name);
}

export function builtinOpponents(names: readonly string[] = builtinNames()): Promise<BundledOpponent[]> {
  return Promise.all(
    names.map(async (label) => {
      const { code } = await bundleModule(builtinPath(label));
      const { description, games } = builtinProfile(label, profileOf(await loadBundle(code)));
      return { label, description, games, kind: isLevel(label) ? 'level' : 'builtin', params: {}, code };
    }),
  );
}
