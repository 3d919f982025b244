import { describeSilence } from '../../match/faults.ts';
import { memoryFault } from '../thread-limits.ts';
import { Stopwatch } from '../stopwatch.ts';
import { residentMb } from '../thread/memory.ts';
import type { ThreadStatus } from '../thread/status.ts';
import type { Journal } from './journal.ts';
import type { HostOptions } from './messages.ts';

const POLL_MS = 20;
/** Lets a move that is only a little late come back, so that its thread lives on. */
const GRACE_MS = 100;

/** Holds a thread, from outside, to the time and the memory that its status states, until the result is called. */
export function watchThread(status: ThreadStatus, options: HostOptions, raise: (verdict: Journal) => void): () => void {
  const botsTime = new Stopwatch(process.pid);
  const gamesTime = new Stopwatch(process.pid);
  let last = { tick: NaN, gameCalls: NaN };
  const timer = setInterval(() => {
    const { tick, allowedMs, ceilingMb } = status;
    const gameCalls = Atomics.load(status.gameCalls, 0);
    // One call of a game's function that lasts from poll to poll is no bot's time.
    const isInGame = gameCalls % 2 !== 0 && gameCalls === last.gameCalls;
    if (!isInGame) gamesTime.restart(options.watchdogMs);
    if (tick !== last.tick) botsTime.restart(allowedMs + GRACE_MS);
    // The tick is read again, since the move may end while the stopwatch looks at the threads.
    const isLate = tick === last.tick && (isInGame ? gamesTime : botsTime).isOverAfter(POLL_MS) && tick === status.tick;
    last = { tick, gameCalls };
    if (isLate && isInGame) raise({ gameHungAfter: status.moves });
    else if (isLate) raise({ reason: 'timeout', detail: describeSilence(allowedMs), isCertain: true });
    // A ceiling that has moved meanwhile was another seat's.
    else if (residentMb() > ceilingMb && ceilingMb === status.ceilingMb) raise(memoryFault(options.memoryMb));
  }, POLL_MS);
  return () => clearInterval(timer);
}
