import { SourceMap, type SourceMapPayload } from 'node:module';
import { inspect, types } from 'node:util';
import { Stacks, type Locator } from '../match/stacks.ts';

function locatorOf(sourceMap: string): Locator {
  const map = new SourceMap(JSON.parse(sourceMap) as SourceMapPayload);
  return (line, column) => {
    const origin = map.findEntry(line, column);
    if (!('originalSource' in origin)) return undefined;
    return { file: origin.originalSource, line: origin.originalLine, column: origin.originalColumn };
  };
}

export class StackMapper extends Stacks {
  constructor() {
    super({
      locatorOf,
      isError: types.isNativeError,
      inspect: (value) => inspect(value, { customInspect: false, depth: 1 }),
    });
  }
}
