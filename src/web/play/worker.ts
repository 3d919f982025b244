// Runs one seat's bot, off the page's thread.
import { messageOf } from '../../errors.ts';
import { GameFault } from '../../games/fault.ts';
import { Rng } from '../../games/rng.ts';
import type { AnyState } from '../../games/index.ts';
import { limitsOf } from '../../match/limits.ts';
import { Referee } from '../../match/referee.ts';
import { NO_LIMITS, type MoveReport, type Player } from '../../sdk/bot.ts';
import { registerGame } from '../../sdk/game-code.ts';
import { loadBundle } from '../../sdk/load.ts';
import { resolveParams } from '../../sdk/params.ts';
import type { Question, Reply } from './messages.ts';

let seated: { referee: Referee; player: Player<AnyState> } | undefined;
let reported: MoveReport = {};

function report({ nodes, eval: value, note }: MoveReport): void {
  if (Number.isFinite(nodes)) reported = { ...reported, nodes };
  if (Number.isFinite(value)) reported = { ...reported, eval: value };
  if (typeof note === 'string') reported = { ...reported, note };
}

async function sitDown({ code, params, seed, pool, gameCode, moves }: Question): Promise<NonNullable<typeof seated>> {
  const bot = await loadBundle(code);
  if (gameCode) registerGame(gameCode);
  const referee = new Referee(pool);
  for (const move of moves) referee.submit(move);
  const context = { params: resolveParams(bot.params ?? {}, params), rng: new Rng(seed), seat: referee.turn, report };
  return { referee, player: bot.create({ ...context, log: console.log }) };
}

async function answer(question: Question): Promise<Reply> {
  try {
    const { referee, player } = (seated ??= await sitDown(question));
    for (const move of question.moves.slice(referee.ply)) referee.submit(move);
    reported = {};
    const started = performance.now();
    const move = player.choose(referee.view(), limitsOf(question, NO_LIMITS));
    const note = { ...reported, ms: Math.round(performance.now() - started) };
    return referee.submit(move) ? { move, note } : { reason: 'illegal', detail: `It answered ${String(move)}.` };
  } catch (error) {
    return error instanceof GameFault ? { gameFault: error.message } : { reason: 'error', detail: messageOf(error) };
  }
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Question>) => void answer(data).then((reply) => postMessage(reply)),
);
