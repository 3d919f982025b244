// Plays one game in the command's own thread, for `think` under a debugger and for `replay --rerun`.
import { format } from 'node:util';
import { getHeapStatistics } from 'node:v8';
import type { Move } from '../games/contract.ts';
import { BotFault } from '../match/faults.ts';
import { Match } from '../match/match.ts';
import type { LogSink } from '../match/protocol.ts';
import type { BotIdentity } from '../match/record.ts';
import { onceEach, UNWATCHED, type Monitor, type Seat } from '../match/seats/seat.ts';
import type { GameSettings } from '../match/settings.ts';
import { Globals } from '../roster/globals.ts';
import { build } from '../roster/programs/build.ts';
import type { CodeLookup } from './executor.ts';
import { Instances, seatOf } from './instances.ts';
import { Leftovers } from './modules/leftovers.ts';
import { divertOutput } from './modules/output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface MainThreadGame {
  readonly settings: GameSettings;
  readonly index: number;
  /** By seat, or one bot for whichever seat is to move. */
  readonly seats: readonly BotIdentity[];
  readonly codeOf: CodeLookup;
  readonly bookLine?: readonly Move[];
  /** Gets what the mover logs or prints, as it comes. */
  readonly onLog: (text: string, seat: number, ply: number) => void;
}

type Play<T> = (match: Match) => Promise<T>;

/** A module has changed the globals, and another was about to see that. */
class SharedGlobals extends Error {}

/** No signal from the terminal reaches a program. A listener would leave a hanging module deaf, so it is only on at times. */
function signalsFor(instances: Instances): (isOn: boolean) => void {
  const end = (signal: NodeJS.Signals): void => {
    void instances.close().then(() => {
      listen(false);
      process.kill(process.pid, signal);
    });
  };
  const listen = (isOn: boolean): void => {
    for (const signal of SIGNALS) {
      if (isOn !== process.listeners(signal).includes(end)) process[isOn ? 'on' : 'off'](signal, end);
    }
  };
  return listen;
}

async function playHere<T>(game: MainThreadGame, play: Play<T>, keepsApart: boolean): Promise<T> {
  const { limits, rules, guards } = game.settings;
  // It keeps the process alive while a promise does not settle.
  const keepAlive = setInterval(() => {}, 60_000);
  const instances = new Instances({ memoryMb: guards.memoryMb });
  instances.programs.seats = rules.players;
  const listenForSignals = signalsFor(instances);
  const moversLog = (): LogSink => {
    const { turn, ply } = match.referee;
    return (text) => game.onLog(text, turn, ply);
  };
  const checkGlobals = (): undefined => {
    if (!keepsApart && game.seats.length > 1 && globals.change() !== undefined) throw new SharedGlobals();
  };
  const leftovers = new Leftovers();
  const monitor: Monitor = {
    ...UNWATCHED,
    enter: () => (listenForSignals(false), leftovers.watchThisTurn()),
    leave: () => (leftovers.cancelTimers(), checkGlobals()),
    wait: () => (listenForSignals(true), moversLog()),
    describeThrow: (error) => instances.stacks.describe(error),
    log: (...parts) => moversLog()(`${format(...parts)}\n`),
    advise: onceEach((advice) => monitor.log(advice)),
  };
  const match: Match = new Match({ ...game.settings, notes: true }, monitor);
  const logThrow = (error: unknown): void => monitor.log(monitor.describeThrow(error));
  const restoreOutput = divertOutput((text) => moversLog()(text));
  process.on('unhandledRejection', logThrow);
  const exit = process.exit.bind(process);
  process.exit = (status = 0): never => {
    throw new BotFault('crash', instances.stacks.describeExit(status));
  };
  const globals = new Globals();
  try {
    const seats: Seat[] = [];
    for (const bot of game.seats) {
      if (keepsApart) instances.apart.add(bot.hash);
      const code = game.codeOf(bot.hash);
      if (code.kind === 'module') globals.watchThoseIn(code.code);
      seats.push(seatOf(await instances.get(code, seats.length), bot, limits));
      checkGlobals();
    }
    while (seats.length < rules.players) seats.push(seats[0]);
    match.begin(game.index, seats, game.bookLine);
    return await play(match);
  } finally {
    globals.restore();
    leftovers.close();
    await instances.close();
    listenForSignals(false);
    clearInterval(keepAlive);
    restoreOutput();
    process.exit = exit;
  }
}

/**
 * Sets up one game in this thread, where no watchdog stops it, and lets `play` advance it. Modules play in this thread
 * too, where a debugger reaches them. But it has only a quarter of the stack that they get in a run, so if `stands`
 * doubts the result, the game is played again with a thread for each module.
 */
export async function inMainThread<T>(game: MainThreadGame, play: Play<T>, stands: (result: T) => boolean): Promise<T> {
  for (const code of game.seats.map(({ hash }) => game.codeOf(hash))) if (code.kind === 'program') await build(code);
  // A game that is begun again logs the same lines again.
  let toldLength = 0;
  const attempt = (keepsApart: boolean): Promise<T> => {
    let length = 0;
    const onLog: MainThreadGame['onLog'] = (text, seat, ply) => {
      if ((length += text.length) <= toldLength) return;
      toldLength = length;
      game.onLog(text, seat, ply);
    };
    return playHere({ ...game, onLog }, play, keepsApart);
  };
  const isHeapTooSmall = getHeapStatistics().heap_size_limit < game.settings.guards.memoryMb * 2 ** 20;
  try {
    if (!isHeapTooSmall) {
      const result = await attempt(false);
      if (stands(result)) return result;
    }
  } catch (error) {
    if (!(error instanceof SharedGlobals)) throw error;
  }
  return attempt(true);
}
