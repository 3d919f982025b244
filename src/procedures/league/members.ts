// Which files of a league's folder can play.
import { relative } from 'node:path';
import { InputError, messageOf } from '../../base/errors.ts';
import { GameFault } from '../../games/fault.ts';
import { entryOf, oneGame } from '../../match/batch.ts';
import type { GameSettings } from '../../match/settings.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import { botFilesIn } from '../../roster/folders.ts';
import { resolveEach, withFoldersApart } from '../../roster/resolve.ts';
import type { Entrant } from '../../roster/types.ts';
import type { Session } from '../../tournament/session.ts';
import { describeForfeit } from '../regress/games.ts';
import type { BrokenFile } from './standings.ts';

/** A bot that forfeits so many games in a row against `random` is broken. One that only does at times plays, and loses those. */
const TRIAL_GAMES = 6;

/** Throws an InputError with the first forfeit, unless the bot finishes a game. Nothing is stored. */
async function tryOut(session: Session, settings: GameSettings, bot: Entrant, random: Entrant): Promise<void> {
  const { players } = settings.rules;
  const codeOf = (hash: string): Entrant['version']['code'] => (hash === bot.hash ? bot : random).version.code;
  const problems: string[] = [];
  for (let index = 0; index < TRIAL_GAMES; index++) {
    const seats = Array.from({ length: players }, (_, seat) => ((index + seat) % players === 0 ? bot : random));
    const [played] = await session.local.play(oneGame({ ...settings, seed: 1 }, index, seats.map(entryOf)), codeOf);
    const forfeit = played.forfeits[0]?.find(({ seat }) => seats[seat] === bot);
    if (!forfeit) return;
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
    await tryOut(session, settings, bot, random);
    return { ...bot, file };
  };
  const results = await Promise.allSettled(files.map(vet));
  const broken = results.flatMap((result, at) => {
    if (result.status === 'fulfilled') return [];
    if (!(result.reason instanceof InputError) || result.reason instanceof GameFault) throw result.reason;
    return [{ file: files[at], problem: messageOf(result.reason).replace(`Bot "${files[at]}": `, '') }];
  });
  const sound = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const named = sound.map(({ file, ...bot }) => {
    const isShared = sound.filter(({ label }) => label === bot.label).length > 1;
    return isShared ? { ...bot, label: relative(folder, file).replace(/([\\/]bot)?\.\w+$/, '') } : bot;
  });
  return { members: withDistinctLabels(withFoldersApart(named)), broken };
}
