import { loadBundle } from '../embed/load.ts';
import { GAME_NAMES } from '../games/index.ts';
import { builtinNames } from '../roster/builtins.ts';
import { inlineAssets } from '../roster/assets.ts';
import { builtinBundle } from '../roster/prebuilt.ts';
import { portableCodeOf } from '../roster/portable.ts';
import type { Entrant } from '../roster/types.ts';
import { resolveParams } from '../sdk/params.ts';
import { isLevel, profileOf } from '../sdk/profile.ts';
import type { Opponent } from '../web/page-data.ts';

/** An opponent before a page decides how its code travels. */
export interface BundledOpponent extends Omit<Opponent, 'source'> {
  readonly code: string;
  readonly sourceMap?: string;
  /** For a bot in a file that its author may be editing: the bot as the file is now, or an InputError. */
  readonly reload?: () => Promise<BundledOpponent>;
}

/** Among the built-in bots, but not offered as one. */
export const COACH = 'lib/coach';

async function bundled(name: string, label: string, kind: Opponent['kind']): Promise<BundledOpponent> {
  const { code, hashIn } = await builtinBundle(name);
  const { description, games, params } = profileOf(await loadBundle(code));
  const hashes = {
    hash: hashIn('other'),
    hashByGame: Object.fromEntries(GAME_NAMES.map((game) => [game, hashIn(game)])),
  };
  return { label, description, games, kind, ...hashes, params: resolveParams(params, {}), code };
}

/** The coach comes last, since every page that can be played needs it. */
export function builtinOpponents(names: readonly string[] = builtinNames()): Promise<BundledOpponent[]> {
  return Promise.all([
    ...names.map((name) => bundled(name, name, isLevel(name) ? 'level' : 'builtin')),
    bundled(COACH, 'coach', 'coach'),
  ]);
}

/** Throws an InputError with the reason why the bot cannot play in a browser. */
export function opponentOf(entrant: Entrant, kind: 'own' | 'recorded'): BundledOpponent {
  const { label, hash, params, limits, byRules, version } = entrant;
  const { description, games } = version.profile;
  const portable = portableCodeOf(entrant);
  const { sourceMap } = portable;
  return { label, hash, params, limits, byRules, kind, description, games, code: inlineAssets(portable), sourceMap };
}
