// What earlier releases called a bot. It is needed only where their data comes in: a migration, an import or a ladder.
import type { BotIdentity } from '../match/record.ts';
import { sha256 } from './hash.ts';
import { filesIn, hashInFolder } from './programs/files.ts';
import RELEASED from './released-bots.json' with { type: 'json' };
import type { BotCode } from './types.ts';

/** The hashes that the built-in bots' code had under schema 2, and under schema 1. */
export const RELEASED_BOTS: Readonly<Record<string, { hash: string; firstHash?: string } | undefined>> = RELEASED;

/** The first release hashed a module's code as it was, and of a program only the files that are named. */
export function firstHashOf(code: BotCode): string | undefined {
  if (code.kind === 'module') {
    const builtin = Object.values(RELEASED_BOTS).find((each) => each?.hash === code.hash);
    const readsNothing = Object.values(code.inputs ?? {}).every((hashes) => Object.keys(hashes).length === 0);
    return builtin ? builtin.firstHash : readsNothing ? sha256(code.code) : undefined;
  }
  const { command, folder, files, filesHash, build, env, extras } = code;
  if (build ?? env ?? extras) return undefined;
  return filesIn(command, folder).length + files.length > 0 ? filesHash : hashInFolder({ hash: filesHash, folder });
}

/** Under schema 2, `strongest` had a parameter that did nothing. */
export function withoutDroppedParams<Bot extends BotIdentity>(bot: Bot): Bot {
  const { rave: _, ...params } = bot.params;
  return bot.hash === RELEASED.strongest.hash ? { ...bot, params } : bot;
}
