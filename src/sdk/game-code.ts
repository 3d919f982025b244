import { GameFault, InputError, messageOf } from '../base/errors.ts';
import type { Game, GameProfile } from '../games/contract.ts';
import type { GameDefinition } from '../games/definition.ts';
import { gameFrom } from '../games/from-definition.ts';
import { addGame, type GameId } from '../games/index.ts';
import * as sdk from './index.ts';
import { SDK_VERSION } from './profile.ts';

/** A game module with all its imports but the SDK. It is stored, and sent to workers and pages. */
export interface GameCode extends GameProfile {
  readonly kind: 'game';
  readonly hash: string;
  readonly sdkVersion: number;
  /** A function of `module` and `require`, as an expression. Unlike an ES module, that loads without waiting. */
  readonly code: string;
  readonly sourceMap: string;
}

const codes = new Map<string, GameCode>();

export function evaluateGame({ hash, code, sdkVersion }: Pick<GameCode, 'hash' | 'code' | 'sdkVersion'>): Game {
  if (sdkVersion > SDK_VERSION) throw new InputError('The game was bundled by a newer version of the arena.');
  const module: { exports: { default?: GameDefinition | null } } = { exports: {} };
  try {
    // oxlint-disable-next-line no-eval -- Games are trusted code, as bots are.
    const run = (0, eval)(`${code}\n//# sourceURL=game-${hash.slice(0, 16)}.js`) as (...given: unknown[]) => void;
    run(module, module.exports, () => ({ ...sdk }));
  } catch (error) {
    throw new GameFault(`It fails to load: ${messageOf(error)}`, { cause: error });
  }
  const definition = module.exports.default;
  if (typeof definition === 'object' && definition !== null && !('create' in definition)) return gameFrom(definition);
  throw new InputError('It exports no game: write `export default defineGame({ name, moves, start, ... })`.');
}

/** Makes the game known in this thread or page. */
export function registerGame(code: GameCode, loaded?: Game): GameId {
  codes.set(code.hash, code);
  addGame(code.hash, code, () => loaded ?? evaluateGame(code));
  return { game: code.name, gameHash: code.hash };
}

/** Undefined for a built-in game. */
export function codeOfGame({ gameHash }: Partial<GameId>): GameCode | undefined {
  return gameHash === undefined ? undefined : codes.get(gameHash);
}
