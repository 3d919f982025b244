import { useSignal, type ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';

/** The whole seconds for which `running` has held in a visible tab. A new `match` starts from 0. */
export function useActiveSeconds(match: unknown, running: boolean): ReadonlySignal<number> {
  const seconds = useSignal(0);
  const total = useMemo(() => ({ ms: 0 }), [match]);
  useLayoutEffect(() => {
    let since: number | undefined;
    function count(): void {
      const now = performance.now();
      total.ms += now - (since ?? now);
      since = running && !document.hidden ? now : undefined;
      seconds.value = Math.floor(total.ms / 1000);
    }
    count();
    const timer = setInterval(count, 250);
    document.addEventListener('visibilitychange', count);
    return () => {
      count();
      clearInterval(timer);
      document.removeEventListener('visibilitychange', count);
    };
  }, [total, running]);
  return seconds;
}
