// Has a bot play its side of a stored game again, with the same random numbers, against the recorded moves.
import type { GameRecord } from '../../match/record.ts';
import type { GameSettings } from '../../match/settings.ts';
import { withHash } from '../../roster/entrants.ts';
import { sha256 } from '../../roster/hash.ts';
import type { Entrant } from '../../roster/types.ts';
import type { Executor } from '../../running/executor.ts';
import { playScripts, scriptOf } from '../../tournament/unstored.ts';

export interface StoredGame {
  readonly record: GameRecord;
  readonly settings: GameSettings;
  /** By seat, whether the bot sat there. */
  readonly isOwn: readonly boolean[];
}

/** Equal to what `rehearse` returns if the bot repeats its moves and its forfeit. */
export function recordedCourse({ record }: StoredGame): string {
  return JSON.stringify([scriptOf(record).moves, record.forfeits[0]?.ply]);
}

export async function rehearse(executor: Executor, bot: Entrant, game: StoredGame): Promise<string> {
  // Workers keep a bot by its hash, which another checkout of it may have too.
  const hash = sha256(JSON.stringify([bot.hash, bot.version.origin?.revision]));
  const script = { ...scriptOf(game.record), isAsked: game.isOwn };
  const [{ answers, forfeit }] = await playScripts({ executor }, game.settings, withHash(bot, hash), [script]);
  return JSON.stringify([answers, forfeit?.ply]);
}
