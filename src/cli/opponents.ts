import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { builtinOpponents, opponentOf, type BundledOpponent } from '../pages/opponents.ts';
import { changedParams } from '../procedures/axis.ts';
import { builtinNames } from '../roster/builtins.ts';
import { withDistinctLabels } from '../roster/entrants.ts';
import { resolveRoster } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { resolveParams } from '../sdk/params.ts';
import { Session } from '../tournament/session.ts';
import type { BotScript } from '../web/page-data.ts';

function resolved(specs: readonly string[], db: string): Promise<Entrant[]> {
  return Session.with({ db, workers: 1 }, DEFAULT_GUARDS, (session) => resolveRoster(specs, session.roster()));
}

/** Parameters that the spec set keep their values. The others take the defaults that the file has now. */
async function reloaded({ label, params, version }: Entrant, path: string, db: string): Promise<BotScript> {
  const given = changedParams({ params, version });
  try {
    const [now] = await resolved([path], db);
    const { code, sourceMap, hash } = opponentOf({ ...now, label }, 'own');
    return { code, sourceMap, hash, params: resolveParams(now.version.profile.params, given) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

function ownOpponent(entrant: Entrant, db: string): BundledOpponent {
  const { origin, source } = entrant.version;
  const isEditable = origin?.revision === null && !builtinNames().includes(source.toLowerCase());
  return { ...opponentOf(entrant, 'own'), reload: isEditable ? () => reloaded(entrant, origin.path, db) : undefined };
}

/** What the play page offers: the built-in bots, and those that `specs` name. */
export async function opponentsFrom(specs: readonly string[], db: string): Promise<BundledOpponent[]> {
  const own = (await resolved(specs, db)).map((entrant) => ownOpponent(entrant, db));
  return withDistinctLabels([...(await builtinOpponents()), ...own]);
}
