// Runs the packed script in its own `data-packed`. Packing halves a replay, which leaves room for bots.
import { unpack } from './unpack.ts';

void unpack(document.currentScript?.dataset.packed as string).then((text) =>
  document.body.append(Object.assign(document.createElement('script'), { text })),
);
