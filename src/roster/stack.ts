import { SourceMap, type SourceMapPayload } from 'node:module';
import { inspect, types } from 'node:util';
import { clip } from '../base/errors.ts';
import type { Bundle } from './bundle.ts';

const MAX_FRAMES = 8;
/** Node ends its message for a missing module with the arena's own files. */
const OWN_REQUIRE_STACK = /\nRequire stack:.*/s;
const FRAME = /at (?:(.+) \()?((?:bot|game)-[0-9a-f]+\.js):(\d+):(\d+)/g;

/** Reading it runs `Error.prepareStackTrace`, which a package may have left broken. */
function stackOf(error: Error): string {
  try {
    return String(error.stack);
  } catch {
    return '';
  }
}

/** Tells errors in the lines of their authors' own files. */
export class StackMapper {
  readonly #maps = new Map<string, string | SourceMap>();

  /** Returns the file name to load the bundle under. */
  register({ hash, sourceMap }: Bundle, kind: 'bot' | 'game' = 'bot'): string {
    const name = `${kind}-${hash.slice(0, 16)}.js`;
    this.#maps.set(name, sourceMap);
    return name;
  }

  describe(error: unknown): string {
    try {
      if (!types.isNativeError(error)) return `Threw ${clip(inspect(error, { customInspect: false, depth: 1 }), 500)}`;
      return [clip(`${error.name}: ${error.message.replace(OWN_REQUIRE_STACK, '')}`, 500), ...this.#frames(error)].join(
        '\n',
      );
    } catch {
      return 'Threw something that cannot be turned into text.';
    }
  }

  /** Adds the lines where a game threw to the message of its fault. */
  locate(fault: Error): void {
    if (types.isNativeError(fault.cause)) fault.message = [fault.message, ...this.#frames(fault.cause)].join('\n');
  }

  /** To be called from within `process.exit`. */
  describeExit(status: unknown): string {
    return [`It called process.exit(${String(status)}).`, ...this.#frames(new Error())].join('\n');
  }

  /** The arena's own frames are left out, and a recursion is told once. */
  #frames(error: Error): string[] {
    const frames = new Set<string>();
    for (const [, caller, file, line, column] of stackOf(error).matchAll(FRAME)) {
      const origin = this.#mapOf(file)?.findEntry(Number(line) - 1, Number(column) - 1);
      if (!origin || !('originalSource' in origin)) continue;
      const place = `${decodeURIComponent(origin.originalSource)}:${origin.originalLine + 1}:${origin.originalColumn + 1}`;
      frames.add(caller ? `    at ${caller.replace(/^Object\./, '')} (${place})` : `    at ${place}`);
    }
    return [...frames].slice(0, MAX_FRAMES);
  }

  #mapOf(file: string): SourceMap | undefined {
    const map = this.#maps.get(file);
    if (typeof map !== 'string') return map;
    const parsed = new SourceMap(JSON.parse(map) as SourceMapPayload);
    this.#maps.set(file, parsed);
    return parsed;
  }
}
