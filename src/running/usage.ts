import { readdirSync, readFileSync } from 'node:fs';
import pidusage from 'pidusage';
import { attempt } from '../base/errors.ts';
import { sumOf } from '../base/numerals.ts';
import { treeOf, type Listed } from '../files/processes.ts';

export interface Usage {
  readonly cpuMs: number;
  /** The most that was resident at once. Outside Linux, what is resident now. */
  readonly mb: number;
}

function figureIn(file: string, pattern: RegExp): number {
  return Number(attempt(() => pattern.exec(readFileSync(file, 'latin1'))?.[1]) ?? 0);
}

function usageOnLinux({ id, cpuMs, childrenCpuMs }: Listed): Usage {
  // Each thread's own count is far finer than the process's ticks, but it ends with the thread.
  const threads = attempt(() => readdirSync(`/proc/${id}/task`)) ?? [];
  const ns = sumOf(threads.map((thread) => figureIn(`/proc/${id}/task/${thread}/schedstat`, /(\d+)/)));
  return {
    cpuMs: Math.max(cpuMs, ns / 1e6) + childrenCpuMs,
    mb: figureIn(`/proc/${id}/status`, /VmHWM:\s*(\d+)/) / 1024,
  };
}

/** Of these processes so far, and on Linux of all that they started. One that has ended counts nothing. */
export async function usageOf(pids: number[]): Promise<Usage> {
  const usages =
    process.platform === 'linux'
      ? pids.flatMap(treeOf).map(usageOnLinux)
      : Object.values(await pidusage(pids).catch(() => ({}))).map(({ ctime, memory }) => ({
          cpuMs: ctime,
          mb: memory / 2 ** 20,
        }));
  return { cpuMs: sumOf(usages.map(({ cpuMs }) => cpuMs)), mb: sumOf(usages.map(({ mb }) => mb)) };
}
