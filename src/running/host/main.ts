// The main thread of a host process: it hands tasks to one worker thread, and watches it.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../files/package.ts';
import {
  CLOSE,
  CLOSE_MS,
  writeJournal,
  type HostOptions,
  type LastWords,
  type Reply,
  type Task,
  type ThreadData,
} from './messages.ts';
import { endTree, killGroup } from '../../files/processes.ts';
import { describeMemory, heapLimitMb } from '../pool.ts';
import { Suspensions } from '../thread/suspensions.ts';
import { sweepBuffers } from './garbage.ts';
import { Watchdog } from './watchdog.ts';
import { WorkerStatus, NOBODY } from '../thread/status.ts';

const THREAD_START_MS = 60_000;

// Messages that come together are emitted in one go, and an iterator loses none of them meanwhile.
const messages = on(process, 'message');
// A host that is never given its options ends with the channel, since nothing else keeps it alive.
const [options] = (await messages.next()).value as [HostOptions];
const workerStatus = new WorkerStatus();
const suspensions = new Suspensions();
const watchdog = new Watchdog(workerStatus, options, die);
const thread = new Worker(packagePath('dist/worker.js'), {
  workerData: { options, workerStatus: workerStatus.buffer, suspensions: suspensions.buffer } satisfies ThreadData,
  resourceLimits: { maxOldGenerationSizeMb: heapLimitMb(options.memoryMb) },
});
let currentTask: number | undefined;

function die(words: LastWords): void {
  writeJournal({ task: currentTask, activeSeat: workerStatus.activeSeat(), ...words });
  killGroup(process.pid);
}

function threadFailed(error: NodeJS.ErrnoException): void {
  if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') die({ reason: 'memory', detail: describeMemory(options.memoryMb) });
  else die({ reason: 'crash', detail: error.stack });
}

async function perform(task: Task): Promise<void> {
  currentTask = task.id;
  workerStatus.mark(NOBODY, THREAD_START_MS);
  watchdog.start();
  const reply = await new Promise<Reply>((resolve) => thread.once('message', resolve).postMessage(task));
  watchdog.stop();
  currentTask = undefined;
  // A failed send means that the supervisor is gone, which 'disconnect' handles.
  process.send?.(reply, () => {});
  sweepBuffers();
}

/** Without a supervisor, nobody else would end the programs that the thread does not get to. */
function close(): void {
  if (workerStatus.programs.length === 0) killGroup(process.pid);
  watchdog.stop();
  thread.postMessage(CLOSE);
  setTimeout(() => {
    const programs = process.connected ? [] : workerStatus.programs;
    void Promise.all(programs.map((pid) => endTree(pid, 0))).then(() => killGroup(process.pid));
  }, CLOSE_MS);
}

suspensions.keepBeat();
let queue = Promise.resolve();
// A thread that exits has written the detail itself.
thread.on('error', threadFailed).on('exit', () => die({}));
process.on('disconnect', close);
if (!process.connected) close();
for await (const [task] of messages as AsyncIterable<[Task | typeof CLOSE]>) {
  if (task === CLOSE) close();
  else queue = queue.then(() => perform(task)).catch(threadFailed);
}
