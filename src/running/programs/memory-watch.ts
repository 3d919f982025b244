import pidusage from 'pidusage';

/** Linux has the sizes in files. Elsewhere each look starts a process: ps, or on Windows one as slow as PowerShell. */
const POLL_MS = process.platform === 'linux' ? 100 : process.platform === 'win32' ? 3000 : 1000;

const listeners = new Map<number, (bytes: number) => void>();
let isPolling = false;

/** One look serves all programs of this thread, and the next is not due before it is done. */
function pollSoon(): void {
  isPolling = listeners.size > 0;
  if (isPolling) setTimeout(poll, POLL_MS).unref();
}

function poll(): void {
  if (listeners.size === 0) return pollSoon();
  pidusage([...listeners.keys()], (error, usages: Partial<Record<number, pidusage.Status>>) => {
    // One that has just ended has no entry.
    if (!error) for (const [pid, listener] of listeners) listener(usages[pid]?.memory ?? 0);
    pollSoon();
  });
}

/** Tells `listener` the resident size of a process again and again, until the result is called. */
export function watchMemory(pid: number, listener: (bytes: number) => void): () => void {
  listeners.set(pid, listener);
  if (!isPolling) pollSoon();
  return () => void listeners.delete(pid);
}
