import { format } from 'node:util';
import type { Move } from '../games/contract.ts';
import { BotFault } from '../match/faults.ts';
import { Match } from '../match/match.ts';
import type { LogSink } from '../match/protocol.ts';
import type { BotIdentity } from '../match/record.ts';
import type { Monitor, Seat } from '../match/seats/seat.ts';
import type { GameSettings } from '../match/settings.ts';
import { Instances, seatOf } from '../roster/instances.ts';
import { divertOutput } from '../roster/output.ts';
import type { CodeLookup } from '../tournament/executor.ts';

export interface InThreadGame {
  readonly settings: GameSettings;
  readonly index: number;
  /** By seat, or one bot for whichever seat is to move. */
  readonly seats: readonly BotIdentity[];
  readonly codeOf: CodeLookup;
  readonly bookLine?: readonly Move[];
  /** Gets what the mover logs or prints, as it comes. */
  readonly onLog: (text: string, seat: number, ply: number) => void;
}

/**
 * Sets up one game in this thread, where a debugger reaches the bots and no watchdog stops them,
 * and lets `play` advance it.
 */
export async function inThisThread<T>(game: InThreadGame, play: (match: Match) => Promise<T>): Promise<T> {
  const moversLog = (): LogSink => {
    const { turn, ply } = match.referee;
    return (text) => game.onLog(text, turn, ply);
  };
  const write: LogSink = (text) => moversLog()(text);
  const instances = new Instances(game.settings.guards.memoryMb);
  const monitor: Monitor = {
    enter: () => {},
    leave: () => undefined,
    wait: moversLog,
    describeThrow: (error) => instances.stacks.describe(error),
    log: (...parts) => write(`${format(...parts)}\n`),
  };
  const match: Match = new Match({ ...game.settings, notes: true }, monitor);
  const logThrow = (error: unknown): void => monitor.log(monitor.describeThrow(error));
  const restoreOutput = divertOutput(write);
  process.on('unhandledRejection', logThrow);
  const exit = process.exit.bind(process);
  process.exit = (status = 0): never => {
    throw new BotFault('crash', instances.stacks.describeExit(status));
  };
  try {
    const { limits, rules } = game.settings;
    const seats: Seat[] = [];
    for (const bot of game.seats) seats.push(seatOf(await instances.add(game.codeOf(bot.hash)), bot, limits));
    while (seats.length < rules.players) seats.push(seats[0]);
    match.begin(game.index, seats, game.bookLine);
    return await play(match);
  } finally {
    instances.stopPrograms();
    restoreOutput();
    process.exit = exit;
  }
}
