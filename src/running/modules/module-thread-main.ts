// The tasks of a ModuleThread. A thread that replaces another loads the module again at its first task.
import { format } from 'node:util';
import { BroadcastChannel, workerData } from 'node:worker_threads';
import { InputError, messageOf, refusalFor, type Refusal } from '../../base/errors.ts';
import { countGameCallsIn } from '../../games/plain/rulebook.ts';
import { RemotePlayer, replyToError, type Reply } from '../../match/seats/remote.ts';
import { onceEach, UNWATCHED, type Monitor } from '../../match/seats/seat.ts';
import { Stacks } from '../../match/stacks.ts';
import { linkPackages } from '../../roster/packages.ts';
import type { AnyBot } from '../../sdk/bot.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import { Leftovers } from './leftovers.ts';
import { loadModule, plainProfileOf, prepareThread } from './load.ts';
import type { ModuleSetup, Question, Remark } from './module-thread.ts';
import { divertOutput } from './output.ts';

const { code, gameCalls, channel } = workerData as ModuleSetup & { readonly channel: string };
const remarks = new BroadcastChannel(channel);
const send = (remark: Remark): void => remarks.postMessage(remark);
const stacks = new Stacks();
const leftovers = new Leftovers();
const monitor: Monitor = {
  ...UNWATCHED,
  enter: () => void (leftovers.isWatching = true),
  leave: () => leftovers.settle(),
  describeThrow: (error) => stacks.describe(error),
  log: (...parts) => send({ log: `${format(...parts)}\n` }),
  advise: onceEach((advice) => send({ advice })),
};
let bot: AnyBot | undefined;
let player: RemotePlayer;

if (gameCalls) countGameCallsIn(gameCalls);
prepareThread();
divertOutput((log) => send({ log }));
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error: unknown) => monitor.log(stacks.describe(error)));
}
process.on('exit', (status) => send({ exit: stacks.describeExit(status) }));

async function load(): Promise<AnyBot> {
  leftovers.isWatching = true;
  bot = await loadModule(code, stacks, linkPackages(code));
  await leftovers.settle();
  return bot;
}

export async function inspect(): Promise<{ profile: BotProfile } | Refusal> {
  try {
    return { profile: plainProfileOf(await load()) };
  } catch (error) {
    return refusalFor(new InputError(messageOf(error)));
  }
}

export async function decide({ moves, game }: Question): Promise<Reply> {
  try {
    if (game?.code) stacks.addGame(game.code);
    if (game) player = new RemotePlayer(bot ?? (await load()), game.params, game.settings, game.index, monitor);
    return await player.decide(moves);
  } catch (error) {
    return replyToError(stacks.locate(error));
  }
}
