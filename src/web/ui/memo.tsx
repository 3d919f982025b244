import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';

/** One of very many things, which is drawn again only when its `inputs` change. They are all that it depends on. */
export function Memo({ inputs, draw }: { inputs: string; draw: () => ComponentChildren }): ComponentChildren {
  return useMemo(draw, [inputs]);
}
