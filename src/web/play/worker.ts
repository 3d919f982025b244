// Runs one seat's bot, off the page's thread.
import { messageOf } from '../../errors.ts';
import { Rng } from '../../games/rng.ts';
import type { AnyState } from '../../games/index.ts';
import { limitsOf } from '../../match/limits.ts';
import { Referee } from '../../match/referee.ts';
import { NO_LIMITS, type MoveReport, type Player } from '../../sdk/bot.ts';
import { loadBundle } from '../../sdk/load.ts';
import { resolveParams } from '../../sdk/params.ts';
import type { Answer, Question } from './messages.ts';

let seated: { referee: Referee; player: Player<AnyState> } | undefined;
let reported: MoveReport = {};

function report({ nodes, eval: value, note }: MoveReport): void {
  if (Number.isFinite(nodes)) reported = { ...reported, nodes };
  if (Number.isFinite(value)) reported = { ...reported, eval: value };
  if (typeof note === 'string') reported = { ...reported, note };
}

async function sitDown({ code, params, seed, pool, moves }: Question): Promise<NonNullable<typeof seated>> {
  const bot = await loadBundle(code);
  const seat = moves.length % pool.rules.players;
  const context = { params: resolveParams(bot.params ?? {}, params), rng: new Rng(seed), seat, report };
  return { referee: new Referee(pool), player: bot.create({ ...context, log: console.log }) };
}

async function answer(question: Question): Promise<Answer> {
  try {
    const { referee, player } = (seated ??= await sitDown(question));
    for (const move of question.moves.slice(referee.ply)) referee.submit(move);
    reported = {};
    const started = performance.now();
    const move = player.choose(referee.view(), limitsOf(question, NO_LIMITS));
    const note = { ...reported, ms: Math.round(performance.now() - started) };
    return referee.submit(move) ? { move, note } : { reason: 'illegal', detail: `It answered ${String(move)}.` };
  } catch (error) {
    return { reason: 'error', detail: messageOf(error) };
  }
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Question>) => void answer(data).then((reply) => postMessage(reply)),
);
