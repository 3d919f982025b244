// The far end of a LoneThread.
import { format } from 'node:util';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../../base/errors.ts';
import { GameFault } from '../../games/fault.ts';
import { countGameCallsIn } from '../../games/plain/rulebook.ts';
import { LonePlayer, replyToError } from '../../match/seats/remote.ts';
import { onceEach, UNWATCHED, type Monitor } from '../../match/seats/seat.ts';
import type { AnyBot } from '../../sdk/bot.ts';
import { registerGame } from '../../sdk/game-code.ts';
import { StackMapper } from '../../roster/stack.ts';
import { linkPackages } from '../../roster/packages.ts';
import { Leftovers } from './leftovers.ts';
import { loadModule, plainProfileOf, prepareThread } from './load.ts';
import type { LoneMessage, LoneQuestion, LoneSetup } from './module-thread.ts';
import { divertOutput } from './output.ts';

const { code, gameCalls } = workerData as LoneSetup;
const port = parentPort as MessagePort;
const send = (message: LoneMessage): void => port.postMessage(message);
const stacks = new StackMapper();
const leftovers = new Leftovers();
const monitor: Monitor = {
  ...UNWATCHED,
  enter: () => void (leftovers.isWatching = true),
  leave: () => leftovers.settle(),
  describeThrow: (error) => stacks.describe(error),
  log: (...parts) => send({ log: `${format(...parts)}\n` }),
  advise: onceEach((advice) => send({ advice })),
};
let bot: AnyBot;
let player: LonePlayer;

async function answer({ moves, game }: LoneQuestion): Promise<void> {
  try {
    if (game?.code) stacks.register(game.code, 'game');
    if (game?.code) registerGame(game.code);
    if (game) player = new LonePlayer(bot, game.params, game.settings, game.index, monitor);
    send({ reply: await player.decide(moves) });
  } catch (error) {
    if (error instanceof GameFault) stacks.locate(error);
    send({ reply: replyToError(error) });
  }
}

if (gameCalls) countGameCallsIn(gameCalls);
prepareThread();
divertOutput((log) => send({ log }));
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error: unknown) => monitor.log(stacks.describe(error)));
}
process.on('exit', (status) => send({ end: 'crash', detail: stacks.describeExit(status) }));
port.on('message', (question: LoneQuestion) => void answer(question));

try {
  leftovers.isWatching = true;
  bot = await loadModule(code, stacks, linkPackages(code));
  await leftovers.settle();
  send({ reply: plainProfileOf(bot) });
} catch (error) {
  send({ refusal: messageOf(error) });
}
