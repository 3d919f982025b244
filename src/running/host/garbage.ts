import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: (() => void) | undefined;
let baseBytes = Infinity;

/**
 * To be called after each message between processes. Node keeps a message's buffers until a full
 * collection, and would let 64 MB of them pile up first. One takes 5 to 20 ms.
 */
export function collectGarbage(maxGrowthMb: number): void {
  const bytes = getHeapStatistics().external_memory;
  baseBytes = Math.min(baseBytes, bytes);
  if (bytes - baseBytes < maxGrowthMb * 2 ** 20) return;
  if (!collect) setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  collect();
  baseBytes = Infinity;
}
