import { messageOf } from '../../base/errors.ts';
import type { Move, State } from '../../games/contract.ts';
import type { Rng } from '../../games/rng.ts';
import type { Limits, MoveReport } from '../../sdk/bot.ts';
import type { Clock } from '../clock.ts';
import type { BotFault } from '../faults.ts';
import type { LogSink } from '../protocol.ts';
import type { Referee } from '../referee.ts';
import type { GameSettings } from '../settings.ts';

const MAX_ADVICE = 20;

/** A move, which may be illegal, or the reason why there is none. */
export type Answer = Move | BotFault;

/** Whoever plays in a seat: a module, a program, a bot in a worker of its own, or a person. */
export interface Seat {
  /** Frozen, and only where they are not the run's. */
  readonly limits?: Limits;
  /** Before each game. */
  begin?(): void;
  /** Whoever can answer at once makes no promise, which would cost more than a quick bot's move. */
  choose(turn: Turn): Answer | Promise<Answer>;
}

/** What a match offers the seat that is to move. */
export interface Turn {
  readonly referee: Referee;
  readonly monitor: Monitor;
  readonly emptyBoard: State;
  readonly settings: GameSettings;
  /** Of the game in its run. */
  readonly index: number;
  /** One from a seat that is not to move is dropped, since it would count against the mover. */
  report(report: MoveReport, from?: Seat): void;
  /** The mover's. */
  clock(): Clock;
  /** Whether anybody needs to know how long a move takes that has no time limit. */
  readonly measuresTime: boolean;
  /** Says how long the mover thought. A seat measures that itself, since getting ready is not thinking. */
  charge(ms: number): void;
  /** The start of the mover's random numbers for this game. */
  newRng(): Rng;
  /** Where each ply has its own, sets them to this ply's. */
  renewRng(rng: Rng): void;
}

/** Whatever surrounds a match: it watches bots' code and takes their output. */
export interface Monitor {
  /** Where the referee is to keep the game's moves, if they are read from another thread. */
  readonly moves?: Uint16Array;
  /** A module's code is about to run for the mover. */
  enter(referee: Referee, allowedMs: number): void;
  /** That code has returned. A promise here means that it left work behind, which runs first. */
  leave(): Promise<void> | undefined;
  /** The mover plays outside this thread, and is about to be asked. Returns its log. */
  wait(referee: Referee, allowedMs: number): LogSink;
  /** Of a move that has just taken `ms`, the time that counts against the mover. */
  timeToCharge(ms: number): number;
  /** The mover has just answered too late. */
  timedOut(): void;
  describeThrow(error: unknown): string;
  readonly log: (...parts: unknown[]) => void;
  /** Tells the mover's author of a mistake that costs no game. It may come with every move. */
  advise(advice: string): void;
}

/** For advice: passes each text on once, and only the first few. */
export function onceEach(tell: (advice: string) => void): (advice: string) => void {
  const told = new Set<string>();
  return (advice) => {
    if (told.size >= MAX_ADVICE || told.has(advice)) return;
    told.add(advice);
    tell(advice);
  };
}

/** For bots that somebody else watches, or nobody. */
export const UNWATCHED: Monitor = {
  enter: () => {},
  leave: () => undefined,
  wait: () => console.log,
  timeToCharge: (ms) => ms,
  timedOut: () => {},
  describeThrow: messageOf,
  log: console.log,
  advise: onceEach(console.warn),
};
