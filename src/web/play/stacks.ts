import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { Stacks } from '../../match/stacks.ts';

export const stacks = new Stacks({
  locatorOf(sourceMap) {
    const map = new TraceMap(sourceMap);
    return (line, column) => {
      const origin = originalPositionFor(map, { line: line + 1, column });
      return origin.source === null ? undefined : { file: origin.source, line: origin.line - 1, column: origin.column };
    };
  },
  isError: (value) => value instanceof Error,
  inspect: (value) => JSON.stringify(value) ?? String(value),
});
