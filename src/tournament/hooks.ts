const HOOKS = ['onStart', 'onProgress', 'onStop', 'onNews'] as const;

type Hooks = { readonly signal?: AbortSignal } & {
  readonly [Name in (typeof HOOKS)[number]]?: (given: never) => unknown;
};

/**
 * Hooks are called from timers and events too, where an error would end the caller's whole program. So one that throws
 * or rejects stops the work as the signal does, and its error is thrown from here.
 */
export async function withGuardedHooks<Options extends Hooks, Result>(
  options: Options,
  work: (options: Options) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const errors: unknown[] = [];
  const abort = (): void => stop.abort();
  const fail = (error: unknown): void => {
    errors.push(error);
    abort();
  };
  const guarded = HOOKS.map((name) => [
    name,
    (given: never) => {
      try {
        const result = options[name]?.(given);
        if (result instanceof Promise) result.catch(fail);
      } catch (error) {
        fail(error);
      }
    },
  ]);
  if (options.signal?.aborted) abort();
  options.signal?.addEventListener('abort', abort);
  const [outcome] = await Promise.allSettled([
    work({ ...options, ...Object.fromEntries(guarded), signal: stop.signal } as Options),
  ]);
  options.signal?.removeEventListener('abort', abort);
  if (errors.length > 0) throw errors[0];
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
