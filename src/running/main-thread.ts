// Plays one game in the command's own process, for `replay --rerun`.
import { url as debuggerUrl } from 'node:inspector';
import { format } from 'node:util';
import type { Move } from '../games/contract.ts';
import { BotFault } from '../match/faults.ts';
import { Match } from '../match/match.ts';
import type { LogSink } from '../match/protocol.ts';
import type { BotIdentity } from '../match/record.ts';
import { onceEach, UNWATCHED, type Monitor, type Seat } from '../match/seats/seat.ts';
import type { GameSettings } from '../match/settings.ts';
import { build } from '../roster/programs/build.ts';
import type { CodeLookup } from './executor.ts';
import { Instances, seatOf } from './instances.ts';
import { Leftovers } from './modules/leftovers.ts';
import { divertOutput } from './modules/output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface MainThreadGame {
  readonly settings: GameSettings;
  readonly index: number;
  readonly seats: readonly BotIdentity[];
  readonly codeOf: CodeLookup;
  readonly bookLine?: readonly Move[];
  /** Gets what the mover logs or prints, as it comes. */
  readonly onLog: (text: string, seat: number, ply: number) => void;
}

/** A debugger and a profiler may see the main thread only. */
function isBeingDebugged(): boolean {
  return debuggerUrl() !== undefined || process.execArgv.some((flag) => /^--(\w+-)?prof$/.test(flag));
}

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

/**
 * Sets up one game where no watchdog stops it, and lets `play` advance it. Each module gets a thread, with the stack, the
 * heap and the globals of its own that it had in its run. Under a debugger they play in this thread.
 */
export async function inMainThread<T>(game: MainThreadGame, play: (match: Match) => Promise<T>): Promise<T> {
  const codes = game.seats.map(({ hash }) => game.codeOf(hash));
  for (const code of codes) if (code.kind === 'program') await build(code);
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
  const leftovers = new Leftovers();
  const monitor: Monitor = {
    ...UNWATCHED,
    enter: () => (listenForSignals(false), leftovers.watchThisTurn()),
    leave: () => (leftovers.cancelTimers(), undefined),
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
  try {
    const seats: Seat[] = [];
    for (const [seat, bot] of game.seats.entries()) {
      if (!isBeingDebugged()) instances.apart.add(bot.hash);
      seats.push(seatOf(await instances.get(codes[seat], seat), bot, limits));
    }
    match.begin(game.index, seats, game.bookLine);
    return await play(match);
  } finally {
    leftovers.close();
    await instances.close();
    listenForSignals(false);
    clearInterval(keepAlive);
    restoreOutput();
    process.exit = exit;
  }
}
