import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { builtinOpponents, type BundledOpponent } from '../pages/opponents.ts';
import { inlineAssets } from '../roster/assets.ts';
import { withDistinctLabels } from '../roster/entrants.ts';
import { portableCodeOf } from '../roster/portable.ts';
import { resolveRoster } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { Session } from '../tournament/session.ts';

function ownOpponent(entrant: Entrant): BundledOpponent {
  const { label, params, limits, version } = entrant;
  const { description, games } = version.profile;
  return { label, params, limits, kind: 'own', description, games, code: inlineAssets(portableCodeOf(entrant)) };
}

/** What the play page offers: the built-in bots, and those that `specs` name. */
export async function opponentsFrom(specs: readonly string[], db: string): Promise<BundledOpponent[]> {
  const entrants = await Session.with({ db, workers: 1 }, DEFAULT_GUARDS, (session) =>
    resolveRoster(specs, session.roster()),
  );
  const own = entrants.map(ownOpponent);
  return withDistinctLabels([...(await builtinOpponents()), ...own]);
}
