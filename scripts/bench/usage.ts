import { setTimeout as delay } from 'node:timers/promises';
import pidusage from 'pidusage';
import { succeeded, type Ended, type Running } from '../lib/arena.ts';
import { hostsOf } from '../lib/processes.ts';

const SAMPLE_MS = 25;
/** Listing processes is costly, so new ones are looked for only every so many samples. */
const LISTING_INTERVAL = 10;

export interface Usage extends Ended {
  /** The most that the supervisor and its hosts had resident together. */
  readonly peakMb: number;
  /** Of the supervisor and its hosts, without the bots' programs. */
  readonly cpuSeconds: number;
  /** Of the supervisor alone, which is the one writer. */
  readonly writerSeconds: number;
}

/** Samples a command's own processes until it ends. */
export async function usageOf(running: Running): Promise<Usage> {
  const cpuMs = new Map<number, number>();
  let pids = [running.pid];
  let peakBytes = 0;
  for (let sample = 0; running.child.exitCode === null && running.child.signalCode === null; sample++) {
    if (sample % LISTING_INTERVAL === 0) pids = [running.pid, ...hostsOf(running.pid).map(({ pid }) => pid)];
    const results = await Promise.allSettled(pids.map((pid) => pidusage(pid)));
    const living = results.flatMap((result) => (result.status === 'fulfilled' && result.value ? [result.value] : []));
    for (const { pid, ctime } of living) cpuMs.set(pid, Math.max(ctime, cpuMs.get(pid) ?? 0));
    peakBytes = Math.max(
      peakBytes,
      living.reduce((sum, { memory }) => sum + memory, 0),
    );
    await delay(SAMPLE_MS);
  }
  pidusage.clear();
  const cpuSeconds = [...cpuMs.values()].reduce((sum, ms) => sum + ms, 0) / 1000;
  return {
    ...(await succeeded(running)),
    peakMb: peakBytes / 2 ** 20,
    cpuSeconds,
    writerSeconds: (cpuMs.get(running.pid) ?? NaN) / 1000,
  };
}
