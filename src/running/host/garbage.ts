import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MAX_GROWTH_BYTES = 6 * 2 ** 20;

let collect: (() => void) | undefined;
let baseBytes = Infinity;

/**
 * To be called after each message between processes. Node keeps a message's buffers until a full
 * collection, and would let 64 MB of them pile up first. With so small a heap, one takes a few ms.
 */
export function collectGarbage(): void {
  const bytes = getHeapStatistics().external_memory;
  baseBytes = Math.min(baseBytes, bytes);
  if (bytes - baseBytes < MAX_GROWTH_BYTES) return;
  if (!collect) setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  collect();
  baseBytes = Infinity;
}
