// The stored bots of a game, so that "Play on from here" can seat them again.
import { orRefusal } from '../base/errors.ts';
import type { GameRecord } from '../match/record.ts';
import { opponentOf, type BundledOpponent } from '../pages/opponents.ts';
import { botFile, withSource } from '../pages/site.ts';
import { loadVersion, storedProfile } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import type { Opponent } from '../web/page-data.ts';

/** Undefined for a bot that is not stored, or cannot run in a browser. */
export function recordedBot(db: Database, hash: string): BundledOpponent | undefined {
  if (!storedProfile(db, hash)) return undefined;
  const version = loadVersion(db, hash);
  const bot = orRefusal(() => opponentOf({ label: version.name, hash, params: {}, version }, 'recorded'));
  return bot instanceof Error ? undefined : bot;
}

/** Without those that the site has a file for anyway. */
export function recordedOpponents(db: Database, { bots }: GameRecord, files: ReadonlyMap<string, string>): Opponent[] {
  return [...new Map(bots.flatMap((bot) => (bot ? [[bot.hash, bot.params]] : [])))].flatMap(([hash, params]) => {
    const bot = files.has(botFile(hash)) ? undefined : recordedBot(db, hash);
    return bot ? [withSource({ ...bot, params }, { url: botFile(hash) })] : [];
  });
}
