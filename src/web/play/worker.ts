// Runs one seat's bot off the page's thread, in the same Match as a tournament does. The page gives the other moves.
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { messageOf } from '../../base/errors.ts';
import { GameFault } from '../../games/fault.ts';
import { Match, seatedBot, type Monitor } from '../../match/match.ts';
import { NO_LIMITS } from '../../sdk/bot.ts';
import { registerGame } from '../../sdk/game-code.ts';
import { loadBundle } from '../../sdk/load.ts';
import { resolveParams } from '../../sdk/params.ts';
import type { Question, Reply } from './messages.ts';

/** The page watches the time, and nobody forfeits for a slow device. */
const GUARDS = { ...DEFAULT_GUARDS, marginMs: Infinity };
const MONITOR: Monitor = {
  enter: () => {},
  leave: () => undefined,
  wait: () => console.log,
  describeThrow: messageOf,
  log: console.log,
};

let seated: Match | undefined;

async function sitDown({ code, params, limits, seed, pool, gameCode }: Question): Promise<Match> {
  const bot = await loadBundle(code);
  if (gameCode) registerGame(gameCode);
  const match = new Match({ ...pool, seed, openingPlies: 0, limits: NO_LIMITS, guards: GUARDS, notes: true }, MONITOR);
  const own = seatedBot({ params: resolveParams(bot.params ?? {}, params), limits }, { bot, program: null }, NO_LIMITS);
  // It is only ever asked for its own seat.
  match.begin(
    0,
    Array.from({ length: pool.rules.players }, () => own),
  );
  return match;
}

async function answer(question: Question): Promise<Reply> {
  try {
    const match = (seated ??= await sitDown(question));
    const { referee } = match;
    for (const move of question.moves.slice(referee.ply)) referee.submit(move);
    await match.step();
    const [forfeit] = referee.forfeits;
    if (forfeit) return { reason: forfeit.reason, detail: forfeit.detail };
    return { move: referee.moveAt(question.moves.length), note: match.notes.at(-1) };
  } catch (error) {
    return error instanceof GameFault ? { gameFault: error.message } : { reason: 'error', detail: messageOf(error) };
  }
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Question>) => void answer(data).then((reply) => postMessage(reply)),
);
