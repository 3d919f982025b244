import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

let anyViewShown = false;

/** For the heading of a view. The button that led here has gone, so the heading takes the focus whenever `shown` changes. */
export function useArrival(shown: unknown = true): RefObject<HTMLHeadingElement | null> {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (shown && anyViewShown) {
      heading.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    anyViewShown = true;
  }, [shown]);
  return heading;
}
