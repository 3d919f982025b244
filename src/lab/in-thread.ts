import { format } from 'node:util';
import type { Move } from '../games/contract.ts';
import { Match, type Contestant, type Monitor } from '../match/match.ts';
import type { BotIdentity } from '../match/record.ts';
import type { GameSettings } from '../match/settings.ts';
import { Instances } from '../roster/instances.ts';
import { divertOutput } from '../roster/output.ts';
import type { CodeLookup } from '../tournament/executor.ts';

export interface InThreadGame {
  readonly settings: GameSettings;
  readonly index: number;
  /** Null for a seat that will not be asked. */
  readonly seats: readonly (BotIdentity | null)[];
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
  const write = (text: string): void => game.onLog(text, match.referee.turn, match.referee.ply);
  const instances = new Instances({ memoryMb: game.settings.guards.memoryMb, log: write });
  const monitor: Monitor = {
    enter: () => {},
    leave: () => undefined,
    wait: () => {},
    describeThrow: (error) => instances.stacks.describe(error),
    log: (...parts) => write(`${format(...parts)}\n`),
  };
  const match: Match = new Match({ ...game.settings, notes: true }, monitor);
  const logThrow = (error: unknown): void => monitor.log(monitor.describeThrow(error));
  const restoreOutput = divertOutput(write);
  process.on('unhandledRejection', logThrow);
  try {
    const seats: Contestant[] = [];
    for (const bot of game.seats) {
      const instance = bot ? await instances.add(game.codeOf(bot.hash)) : { bot: null, program: null };
      seats.push({ params: bot?.params ?? {}, ...instance });
    }
    match.begin(game.index, seats, game.bookLine);
    return await play(match);
  } finally {
    instances.stopPrograms();
    restoreOutput();
  }
}
