// The options and the memory limits of a thread that plays modules.
import { readFileSync } from 'node:fs';
import type { Piscina } from 'piscina';
import { packagePath } from '../files/package.ts';
import type { Forfeit } from '../match/record.ts';

export const OVER_MEMORY_LIMIT = 'It used over';

/** Well above the watchdog's limit: this only keeps garbage from piling up. */
export function heapLimitMb(memoryMb: number): number {
  return 2 * memoryMb + 256;
}

/** The options of a pool with one thread, which keeps its bots loaded and is replaced when it ends. */
export function oneThread(file: string, memoryMb: number): ConstructorParameters<typeof Piscina>[0] {
  return {
    filename: packagePath(file),
    minThreads: 1,
    maxThreads: 1,
    resourceLimits: { maxOldGenerationSizeMb: heapLimitMb(memoryMb) },
    execArgv: [],
    // Between tasks, the thread must go on reading its programs' output.
    atomics: 'disabled',
    recordTiming: false,
  };
}

export function isOutOfHeap(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
}

export function memoryFault(memoryMb: number): Pick<Forfeit, 'reason' | 'detail'> {
  return { reason: 'memory', detail: `${OVER_MEMORY_LIMIT} ${memoryMb} MB of memory.` };
}

/** Undefined unless this process runs under `ulimit -v`, which only Linux enforces. */
export function addressSpaceAdvice(): string | undefined {
  return process.platform === 'linux' && /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'latin1'))
    ? 'Lift the limit of "ulimit -v": Node reserves far more address space than it uses, and 10 GB for WebAssembly.'
    : undefined;
}
