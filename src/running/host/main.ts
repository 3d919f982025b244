// The main thread of a host process: it runs the supervisor's tasks in a pool of one thread, and watches that thread.
import { setTimeout as delay } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { endTree, GRACE_MS, isChildless, killGroup } from '../../files/processes.ts';
import type { Code } from '../../roster/types.ts';
import { isOutOfHeap, memoryFault, oneThread } from '../thread-limits.ts';
import { Stopwatch } from '../stopwatch.ts';
import { NOBODY, ThreadStatus } from '../thread/status.ts';
import { Suspensions } from '../thread/suspensions.ts';
import { collectGarbage } from './garbage.ts';
import { writeJournal, type Journal } from './journal.ts';
import { CLOSE, type HostOptions, type Reply, type Task, type ThreadData } from './messages.ts';
import { watchThread } from './watchdog.ts';

const THREAD_START_MS = 60_000;
/** A thread that has not ended by then is stuck outside JavaScript. */
const THREAD_END_MS = 300;
const POLL_MS = 20;
/** Little, since it counts as the bots' memory. */
const MAX_GARBAGE_MB = 8;

const die = (): void => killGroup(process.pid);

async function endOf(thread: Worker): Promise<void> {
  const stopwatch = new Stopwatch(process.pid);
  stopwatch.restart(THREAD_END_MS);
  const timer = setInterval(() => stopwatch.isOverAfter(POLL_MS) && die(), POLL_MS);
  await thread.terminate();
  clearInterval(timer);
}

function serve(options: HostOptions): void {
  const status = new ThreadStatus();
  const suspensions = new Suspensions();
  const pool = new Piscina({
    ...oneThread('dist/thread.cjs', options.memoryMb),
    workerData: { options, status: status.buffer, suspensions: suspensions.buffer } satisfies ThreadData,
    // The task that closes the programs must reach the thread in the middle of a game.
    loadBalancer: (_task, [thread]) => thread ?? null,
  });
  const codes: Code[] = [];
  /** How many of the codes the present thread has. */
  let codesInThread = 0;
  let stopWatching: (() => void) | undefined;

  /** Only the end of the process frees all of its memory, and ends whatever a bot has started. */
  function journalFailure(verdict: Journal): void {
    writeJournal({ activeSeat: status.activeSeat(), ...verdict });
    if (verdict.reason === 'memory' || !isChildless()) die();
  }

  async function perform(task: Task): Promise<void> {
    const [thread] = pool.threads;
    const overrun = new AbortController();
    writeJournal({ task: task.id });
    codes.push(...task.codes);
    status.mark(NOBODY, THREAD_START_MS);
    stopWatching = watchThread(status, options, (verdict) => {
      journalFailure(verdict);
      overrun.abort();
    });
    try {
      const reply = (await pool.run(
        { ...task, codes: codes.slice(codesInThread) },
        { signal: overrun.signal },
      )) as Reply;
      codesInThread = codes.length;
      // A failed send means that the supervisor is gone, which 'disconnect' handles.
      process.send?.(reply, () => {});
      collectGarbage(MAX_GARBAGE_MB);
    } catch (error) {
      stopWatching();
      if (!overrun.signal.aborted) {
        journalFailure(isOutOfHeap(error) ? memoryFault(options.memoryMb) : { error: (error as Error).stack });
      }
      // The pool has started a new thread, which must not play beside the old one.
      await endOf(thread);
      codesInThread = 0;
      status.clear();
      writeJournal({ hasNewThread: true });
    }
    stopWatching();
    stopWatching = undefined;
  }

  /** Asks the thread to end its programs, which it cannot while a module runs. If the supervisor is gone, this ends the rest. */
  async function close(): Promise<void> {
    if (status.programs.length === 0) die();
    stopWatching?.();
    await Promise.race([pool.run(null, { name: 'close' }), delay(GRACE_MS + THREAD_END_MS)]);
    if (!process.connected) await Promise.all(status.programs.map((pid) => endTree(pid, 0)));
  }

  suspensions.keepBeat();
  // Between tasks, only something that a bot left behind can end the thread.
  pool.on('workerDestroy', () => stopWatching ?? die());
  process.on('disconnect', () => void close().finally(die));
  if (!process.connected) die();
  let queue = Promise.resolve();
  process.on('message', (task: Task | typeof CLOSE) => {
    if (task === CLOSE) void close().finally(die);
    else queue = queue.then(() => perform(task));
  });
}

// A host that is never given its options ends with the channel, since nothing else keeps it alive.
process.once('message', serve);
