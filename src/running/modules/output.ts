/** Sends what this thread writes to stdout and stderr to `sink`, until the result is called. */
export function divertOutput(sink: (text: string) => void): () => void {
  const streams = [process.stdout, process.stderr];
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    sink(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
    (rest.find((argument) => typeof argument === 'function') as (() => void) | undefined)?.();
    return true;
  };
  for (const stream of streams) stream.write = write;
  return () => {
    for (const stream of streams) Reflect.deleteProperty(stream, 'write');
  };
}
