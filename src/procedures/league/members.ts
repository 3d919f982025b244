// Which files of a league's folder can play.
import { relative } from 'node:path';
import { allInOrder, GameFault, InputError, orRefusal } from '../../base/errors.ts';
import type { GameSettings } from '../../match/settings.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import { botFilesIn } from '../../roster/folders.ts';
import { resolveEach, withFoldersApart } from '../../roster/resolve.ts';
import type { Entrant } from '../../roster/types.ts';
import type { Session } from '../../tournament/session.ts';
import { playTrialGame } from '../../tournament/unstored.ts';
import { describeForfeit } from '../regress/games.ts';
import type { BrokenFile } from './standings.ts';

/** A bot that forfeits so many games in a row against `random` is broken. One that only does at times plays, and loses those. */
const TRIAL_GAMES = 6;

/** Throws an InputError with the first forfeit, unless the first bot finishes a game. Nothing is stored. */
async function tryOut(session: Session, settings: GameSettings, bots: readonly Entrant[]): Promise<void> {
  const problems: string[] = [];
  for (let index = 0; index < TRIAL_GAMES; index++) {
    const { forfeit, seat } = await playTrialGame({ executor: session.local }, { ...settings, seed: 1 }, bots, index);
    if (forfeit?.seat !== seat) return;
    problems.push(`It finishes no game. In the first it ${describeForfeit(forfeit)}`);
  }
  throw new InputError(problems[0]);
}

/** A member goes by its own name, or by its file where two share that. */
export async function vetFolder(
  session: Session,
  folder: string,
  settings: GameSettings,
): Promise<{ members: Entrant[]; broken: BrokenFile[] }> {
  const context = { ...session.roster(settings), folder: undefined };
  const [random] = await resolveEach(['random'], context);
  const files = botFilesIn(folder);
  const vet = async (file: string): Promise<Entrant & { file: string }> => {
    const [bot] = await resolveEach([file], context);
    await tryOut(session, settings, [bot, random]);
    return { ...bot, file };
  };
  const results = await allInOrder(files.map((file) => orRefusal(() => vet(file))));
  const broken = results.flatMap((result, at) => {
    if (result instanceof GameFault) throw result;
    return result instanceof Error
      ? [{ file: files[at], problem: result.message.replace(`Bot "${files[at]}": `, '') }]
      : [];
  });
  const sound = results.flatMap((result) => (result instanceof Error ? [] : [result]));
  const named = sound.map(({ file, ...bot }) => {
    const isShared = sound.filter(({ label }) => label === bot.label).length > 1;
    return isShared ? { ...bot, label: relative(folder, file).replace(/([\\/]bot)?\.\w+$/, '') } : bot;
  });
  return { members: withDistinctLabels(withFoldersApart(named)), broken };
}
