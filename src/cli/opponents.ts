import { isBuiltin } from 'node:module';
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { builtinOpponents, type BundledOpponent } from '../pages/opponents.ts';
import { withDistinctLabels } from '../roster/entrants.ts';
import { resolveRoster } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { Session } from '../tournament/session.ts';

function ownOpponent({ label, params, limits, version: { code, profile } }: Entrant): BundledOpponent {
  if (code.kind !== 'module') throw new InputError(`Bot "${label}" is a program, and only modules run in a browser.`);
  if (limits?.clockMs !== undefined)
    throw new InputError(`Bot "${label}" has a clock, and a match in the browser has none.`);
  // A bundle has no white space, and imports nothing but Node's modules.
  const imported = [...code.code.matchAll(/\b(?:from|import)"([^"]+)"/g)].find(([, name]) => isBuiltin(name));
  if (imported) throw new InputError(`Bot "${label}" imports "${imported[1]}", which a browser does not have.`);
  return {
    label,
    params,
    limits,
    kind: 'own',
    description: profile.description,
    games: profile.games,
    code: code.code,
  };
}

/** What the play page offers: the built-in bots, and those that `specs` name. */
export async function opponentsFrom(specs: readonly string[], db: string): Promise<BundledOpponent[]> {
  const entrants = await Session.with({ db, workers: 1 }, DEFAULT_GUARDS, (session) =>
    resolveRoster(specs, session.roster()),
  );
  const own = entrants.map(ownOpponent);
  return withDistinctLabels([...(await builtinOpponents()), ...own]);
}
