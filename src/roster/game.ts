// From a file to a game that is known to load and play. Its code runs in this thread, so under a time limit.
import { createContext, runInContext, type Context } from 'node:vm';
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { at, GameFault, InputError, messageOf } from '../base/errors.ts';
import { requireFile } from '../files/files.ts';
import { gameFault } from '../games/fault.ts';
import { playOut, SAMPLED_GAMES } from '../games/from-definition.ts';
import { refuseBuiltInName, startOf, type GameId, type Pool } from '../games/index.ts';
import { faultOfHang } from '../games/plain/rulebook.ts';
import { demandRepeatable } from '../games/repeatable.ts';
import { Rng } from '../games/rng.ts';
import { lineKeysOf } from '../match/lines.ts';
import { Stacks } from '../match/stacks.ts';
import { codeOfGame, evaluateGame, registerGame } from '../sdk/game-code.ts';
import { SDK_VERSION } from '../sdk/profile.ts';
import { bundleGame, type Bundle } from './bundle.ts';
import { Globals } from './globals.ts';

export function namesGameFile(text: string): boolean {
  return /\.(?:[cm]?[jt]s|[jt]sx)$/i.test(text.trim());
}

let context: Context | undefined;

/** Runs `work` with a time limit. Whatever the game does wrong becomes a GameFault with its source lines. */
function guarded<Result>(name: string, bundle: Bundle | undefined, ms: number, work: () => Result): Result {
  try {
    return runInContext('work()', Object.assign((context ??= createContext()), { work }), { timeout: ms }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      throw faultOfHang(ms) ?? gameFault(name, `its code did not return within ${ms} ms.`);
    }
    if (error instanceof InputError && !(error instanceof GameFault)) throw error;
    // A game that brings its own State class throws whatever it likes.
    const fault =
      error instanceof GameFault ? error : gameFault(name, `it threw: ${messageOf(error)}`, undefined, error);
    const stacks = new Stacks();
    if (bundle) stacks.register(bundle, 'game');
    throw stacks.locate(fault);
  }
}

/** A game runs in the threads of all bots, so it cannot be kept apart as a bot can. */
function leavingGlobals<Result>(name: string, work: () => Result): Result {
  const globals = new Globals();
  const result = work();
  const change = globals.change();
  if (change === undefined) return result;
  globals.restore();
  throw gameFault(name, `it changed ${change}, which every bot would see. Keep that in a variable of its own.`);
}

/** Runs code that calls a game. Whatever goes wrong there, a hang too, becomes a GameFault with its source lines. */
export function withGame<Result>(id: GameId, watchdogMs: number, work: () => Result): Result {
  return guarded(id.game, codeOfGame(id), watchdogMs, work);
}

export function loadGameFile(path: string, watchdogMs: number = DEFAULT_GUARDS.watchdogMs): GameId {
  requireFile(path, 'game');
  return at(`Game "${path}"`, () => {
    const bundle = { ...bundleGame(path), sdkVersion: SDK_VERSION };
    const game = guarded(path, bundle, watchdogMs, () => leavingGlobals(path, () => evaluateGame(bundle)));
    const { name, title, ruleRanges } = game;
    refuseBuiltInName(name);
    return registerGame({ kind: 'game', ...bundle, name, title, ruleRanges }, game);
  });
}

/** Plays a few random games of a module twice, so that most of its faults show before anything is stored. */
export function tryGame(pool: Pool, watchdogMs: number = DEFAULT_GUARDS.watchdogMs): void {
  if (pool.gameHash === undefined) return;
  const games = leavingGlobals(pool.game, () =>
    Array.from({ length: SAMPLED_GAMES }, (_, seed) =>
      withGame(pool, watchdogMs, () => playOut(startOf(pool), new Rng(seed))),
    ),
  );
  for (const game of games) withGame(pool, watchdogMs, () => demandRepeatable(game, startOf(pool)));
  withGame(pool, SAMPLED_GAMES * watchdogMs, () => lineKeysOf(pool).read(games[0].history, 0));
}
