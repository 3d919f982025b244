import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { allInOrder, InputError } from '../base/errors.ts';
import { builtinOpponents, opponentOf, type BundledOpponent } from '../pages/opponents.ts';
import { builtinNames } from '../roster/builtins.ts';
import { withDistinctLabels } from '../roster/entrants.ts';
import { withVersionsApart } from '../roster/players.ts';
import { expandSpec, resolveRoster } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { Session } from '../tournament/session.ts';

/** By spec, its bots: a sweep or a ladder has several. */
function resolved(specs: readonly string[], db: string): Promise<Entrant[][]> {
  return Session.with({ db, workers: 1 }, DEFAULT_GUARDS, (session) =>
    allInOrder(specs.map((spec) => resolveRoster([spec], session.roster()))),
  );
}

/** The bot at `place` among those of `spec`. To reload it is to read that spec again, as a new command would. */
function ownOpponent(entrant: Entrant, spec: string, place: number, db: string): BundledOpponent {
  const { origin, source } = entrant.version;
  const isEditable = origin?.revision === null && !builtinNames().includes(source.toLowerCase());
  async function reload(): Promise<BundledOpponent> {
    const [bots] = await resolved([spec], db);
    if (place >= bots.length) throw new InputError(`"${spec}" no longer has it.`);
    return opponentOf(bots[place], 'own');
  }
  return { ...opponentOf(entrant, 'own'), reload: isEditable ? reload : undefined };
}

/** What the play page offers: the built-in bots, and those that `specs` name. */
export async function opponentsFrom(specs: readonly string[], db: string): Promise<BundledOpponent[]> {
  const files = (await allInOrder(specs.map((spec) => expandSpec(spec)))).flat();
  const own = (await resolved(files, db)).flatMap((entrants, at) =>
    entrants.map((entrant, place) => ownOpponent(entrant, files[at], place, db)),
  );
  return withDistinctLabels([...(await builtinOpponents()), ...withVersionsApart(own)]);
}
