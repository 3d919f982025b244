const HOOKS = ['onStart', 'onProgress', 'onStop', 'onNews'] as const;

type Hooks = { readonly signal?: AbortSignal } & {
  readonly [Name in (typeof HOOKS)[number]]?: (given: never) => unknown;
};

/**
 * Hooks are called from timers and events too, where an error would end the caller's whole program. So one that throws
 * or rejects stops the work as the signal does, and its error is thrown from here.
 */
export function withGuardedHooks<Options extends Hooks, Result>(
  options: Options,
  work: (options: Options) => Promise<Result>,
): Promise<Result> {
  const failure = new AbortController();
  const guarded = HOOKS.map((name) => [
    name,
    async (given: never) => {
      try {
        await options[name]?.(given);
      } catch (error) {
        failure.abort(error);
      }
    },
  ]);
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  return work({ ...options, ...Object.fromEntries(guarded), signal } as Options).finally(() =>
    failure.signal.throwIfAborted(),
  );
}
