// The main thread of a host process: it hands tasks to one worker thread, and watches it.
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../files/package.ts';
import { describeMemory } from './memory.ts';
import { writeJournal, type HostOptions, type LastWords, type Reply, type Task } from './messages.ts';
import { killGroup } from './process-group.ts';
import { sweepBuffers } from './sweep.ts';
import { Watchdog } from './watchdog.ts';
import { WorkerStatus, NOBODY } from './worker-status.ts';

const THREAD_START_MS = 60_000;

const options = JSON.parse(process.argv[2]) as HostOptions;
const workerStatus = new WorkerStatus();
const watchdog = new Watchdog(workerStatus, options, die);
const thread = new Worker(packagePath('dist/worker.js'), {
  workerData: { options, workerStatus: workerStatus.buffer },
  // Well above the watchdog's limit: this only keeps garbage from piling up.
  resourceLimits: { maxOldGenerationSizeMb: 2 * options.memoryMb + 256 },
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

let queue = Promise.resolve();
// A thread that exits has written the detail itself.
thread.on('error', threadFailed).on('exit', () => die({}));
process.on('message', (task: Task) => {
  queue = queue.then(() => perform(task)).catch(threadFailed);
});
process.on('disconnect', () => killGroup(process.pid));
if (!process.connected) killGroup(process.pid);
