// What a module gets, wherever it plays.

/** Well above the watchdog's limit: this only keeps garbage from piling up. */
export function heapLimitMb(memoryMb: number): number {
  return 2 * memoryMb + 256;
}

export function describeMemory(memoryMb: number): string {
  return `It used over ${memoryMb} MB of memory.`;
}
