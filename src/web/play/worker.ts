// Runs one seat's bot off the page's thread.
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { GameFault } from '../../games/fault.ts';
import { limitsOf } from '../../match/limits.ts';
import { RemotePlayer, replyToError, type Reply } from '../../match/seats/remote.ts';
import { UNWATCHED } from '../../match/seats/seat.ts';
import { NO_LIMITS } from '../../sdk/bot.ts';
import { registerGame } from '../../sdk/game-code.ts';
import { loadBundle } from '../../embed/load.ts';
import { resolveParams } from '../../sdk/params.ts';
import type { Question } from './computer.ts';
import { stacks } from './stacks.ts';

const describeThrow = (error: unknown): string => stacks.describe(error);
let player: RemotePlayer | undefined;

async function sitDown(question: Question): Promise<RemotePlayer> {
  const { code, sourceMap, hash, params, seed, pool, gameCode } = question;
  const bot = await loadBundle(code, sourceMap && stacks.register({ hash, sourceMap }));
  if (gameCode?.sourceMap) stacks.register(gameCode, 'game');
  if (gameCode) registerGame(gameCode);
  const limits = limitsOf(question, NO_LIMITS);
  const settings = { ...pool, seed, openingPlies: 0, limits, guards: DEFAULT_GUARDS, notes: true };
  return new RemotePlayer(bot, resolveParams(bot.params ?? {}, params), settings, 0, { ...UNWATCHED, describeThrow });
}

async function answer(question: Question): Promise<Reply> {
  return (player ??= await sitDown(question)).decide(question.moves);
}

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  void answer(data)
    .catch((error) => {
      if (error instanceof GameFault) stacks.locate(error);
      return replyToError(error, describeThrow);
    })
    .then((reply) => postMessage(reply));
});
