// The tasks of a host's thread: it loads bots and plays batches.
import { setFlagsFromString } from 'node:v8';
import { workerData } from 'node:worker_threads';
import { refusalFor } from '../../base/errors.ts';
import { countGameCallsIn } from '../../games/plain/rulebook.ts';
import type { PlayedGames } from '../../match/played.ts';
import type { BotCode } from '../../roster/types.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import { writeJournal } from '../host/journal.ts';
import type { Job, Reply, Task, ThreadData } from '../host/messages.ts';
import { Instances, profileOfInstance, type Instance } from '../instances.ts';
import { divertOutput } from '../modules/output.ts';
import { ThreadMonitor } from './monitor.ts';
import { playBatch } from './play-batch.ts';
import { ThreadStatus } from './status.ts';
import { Suspensions } from './suspensions.ts';

const { options, ...shared } = workerData as ThreadData;
const status = new ThreadStatus(shared.status);
/**
 * The next batch fills its buffers again, since discarded ones would linger and count as the bots' memory. The pool
 * copies them to the host: once a thread has handed a buffer over, V8 checks each use of any typed array in it.
 */
let lastPlayed: PlayedGames | undefined;
const codes = new Map<string, BotCode>();
const instances = new Instances({
  memoryMb: options.memoryMb,
  gameCalls: status.gameCalls,
  onPids(pids) {
    writeJournal({ pids });
    status.programs = pids;
  },
});
const monitor = new ThreadMonitor(status, options, instances, new Suspensions(shared.suspensions));

// A move passes through many small functions, and by default the compiler stops joining them halfway.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000 --max-inlined-bytecode-size-absolute=16000');
// The status holds the moves that will be stored, and any module could import `workerData`.
Object.assign(workerData, { status: undefined });
countGameCallsIn(status.gameCalls);
divertOutput((text) => monitor.moversLog()(text));
// These come from work that a bot left behind, after its answer was judged.
process.on('uncaughtException', (error) => monitor.log(monitor.describeThrow(error)));
process.on('unhandledRejection', (error) => monitor.log(monitor.describeThrow(error)));
process.on('exit', (exitStatus) => {
  writeJournal({ reason: 'crash', detail: instances.stacks.describeExit(exitStatus), isCertain: true });
});

function instanceOf(hash: string, copy: number): Promise<Instance> {
  const code = codes.get(hash) as BotCode;
  return instances.get(code, copy, (load) => monitor.whileLoading(code, load));
}

async function doJob(job: Job): Promise<PlayedGames | BotProfile> {
  if (!('batch' in job)) return profileOfInstance(await instanceOf(job.inspect, 0));
  instances.programs.seats = job.batch.settings.rules.players;
  return (lastPlayed = await playBatch(job, monitor, instanceOf, lastPlayed));
}

export default async function perform({ id, job, codes: newCodes, apart }: Task): Promise<Reply> {
  for (const hash of apart) instances.apart.add(hash);
  for (const code of newCodes) {
    if (code.kind === 'game') instances.stacks.addGame(code);
    else codes.set(code.hash, code);
  }
  try {
    return { id, value: await doJob(job) };
  } catch (error) {
    return { id, ...refusalFor(instances.stacks.locate(error)) };
  } finally {
    monitor.checkGlobals();
  }
}

export function close(): Promise<void> {
  return instances.programs.close();
}
