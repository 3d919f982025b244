// Runs one seat's bot, or the judge, off the page's thread.
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { startOf } from '../../games/index.ts';
import { Judge } from '../../match/judge.ts';
import { limitsOf } from '../../match/limits.ts';
import { RemotePlayer, replyToError, type Reply } from '../../match/seats/remote.ts';
import { UNWATCHED } from '../../match/seats/seat.ts';
import { NO_LIMITS, type AnyBot } from '../../sdk/bot.ts';
import { loadBundle } from '../../embed/load.ts';
import { resolveParams } from '../../sdk/params.ts';
import type { Answer, Question } from './computer.ts';
import { stacks } from './stacks.ts';

const describeThrow = (error: unknown): string => stacks.describe(error);
let player: RemotePlayer | undefined;
let judge: Judge | undefined;

async function load({ code, sourceMap, hash, gameCode }: Question): Promise<AnyBot> {
  const bot = await loadBundle(code, sourceMap && stacks.register({ hash, sourceMap }));
  if (gameCode) stacks.addGame(gameCode);
  return bot;
}

async function sitDown(question: Question): Promise<RemotePlayer> {
  const { params, seed, pool } = question;
  const bot = await load(question);
  const limits = limitsOf(question, NO_LIMITS);
  const settings = { ...pool, seed, openingPlies: 0, limits, guards: DEFAULT_GUARDS, notes: true };
  return new RemotePlayer(bot, resolveParams(bot.params ?? {}, params), settings, 0, { ...UNWATCHED, describeThrow });
}

async function consult(question: Question): Promise<Answer> {
  const { pool, moves, task } = question;
  judge ??= new Judge(await load(question), pool);
  const state = startOf(pool);
  for (const move of moves) state.play(move);
  if (task === 'advise') return { move: judge.advise(state).move };
  const move = state.moveAt(state.ply - 1);
  state.undo();
  return { move, judgement: (task === 'prove' && judge.prove(state, move)) || judge.judge(state, move) };
}

async function answer(question: Question): Promise<Reply> {
  if (question.task) return consult(question);
  return (player ??= await sitDown(question)).decide(question.moves);
}

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  void answer(data)
    .catch((error) => replyToError(stacks.locate(error), describeThrow))
    .then((reply) => postMessage(reply));
});
