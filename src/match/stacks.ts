import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { attempt, clip, GameFault } from '../base/errors.ts';
import type { GameId } from '../games/index.ts';
import { registerGame, type GameCode } from '../sdk/game-code.ts';

const MAX_FRAMES = 8;
/** Node ends its message for a missing module with the arena's own files. */
const OWN_REQUIRE_STACK = /\nRequire stack:.*/s;
/** As V8 writes it, or as Firefox and Safari do. */
const FRAME = /(?:at (?:(.+) \()?|^(.*)@)((?:bot|game)-[0-9a-f]+\.js):(\d+):(\d+)/gm;

/** Also one from a `vm` context, which is no instance of this Error. */
function isError(value: unknown): value is Error {
  return value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';
}

/** Reading it runs `Error.prepareStackTrace`, which a package may have left broken. */
function stackOf(error: Error): string {
  return attempt(() => String(error.stack)) ?? '';
}

/** Tells errors in the lines of their authors' own files. */
export class Stacks {
  /** A map is parsed when it is first needed. */
  readonly #maps = new Map<string, string | TraceMap>();

  /** Returns the file name to load the bundle under. */
  register({ hash, sourceMap }: { hash: string; sourceMap: string }, kind: 'bot' | 'game' = 'bot'): string {
    const name = `${kind}-${hash.slice(0, 16)}.js`;
    this.#maps.set(name, sourceMap);
    return name;
  }

  describe(error: unknown): string {
    try {
      if (!isError(error)) return `Threw ${clip(attempt(() => JSON.stringify(error)) ?? String(error), 500)}`;
      return [clip(`${error.name}: ${error.message.replace(OWN_REQUIRE_STACK, '')}`, 500), ...this.#frames(error)].join(
        '\n',
      );
    } catch {
      return 'Threw something that cannot be turned into text.';
    }
  }

  /** Makes a game known in this thread or page, with its lines. */
  addGame(code: GameCode): GameId {
    if (code.sourceMap) this.register(code, 'game');
    return registerGame(code);
  }

  /** Returns the error. To a game's fault it adds the lines where the game threw. */
  locate(error: unknown): unknown {
    if (error instanceof GameFault && isError(error.cause))
      error.message = [error.message, ...this.#frames(error.cause)].join('\n');
    return error;
  }

  /** To be called from within `process.exit`. */
  describeExit(status: unknown): string {
    return [`It called process.exit(${String(status)}).`, ...this.#frames(new Error())].join('\n');
  }

  /** The arena's own frames are left out, and a recursion is told once. */
  #frames(error: Error): string[] {
    const frames = new Set<string>();
    for (const [, named, caller = named, file, line, column] of stackOf(error).matchAll(FRAME)) {
      const known = this.#maps.get(file);
      if (known === undefined) continue;
      const map = new TraceMap(known);
      this.#maps.set(file, map);
      const origin = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
      if (origin.source === null) continue;
      const place = `${decodeURIComponent(origin.source)}:${origin.line}:${origin.column + 1}`;
      frames.add(caller ? `    at ${caller.replace(/^Object\./, '')} (${place})` : `    at ${place}`);
    }
    return [...frames].slice(0, MAX_FRAMES);
  }
}
