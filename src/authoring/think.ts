import { url as debuggerUrl } from 'node:inspector';
import { setTimeout as delay } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { at, InputError } from '../base/errors.ts';
import { splitMoves, stateAfter, type AnyState } from '../games/index.ts';
import { Clock } from '../match/clock.ts';
import { describeSilence } from '../match/faults.ts';
import { limitsOf } from '../match/limits.ts';
import type { Match } from '../match/match.ts';
import type { Forfeit } from '../match/record.ts';
import { resolveEach } from '../roster/resolve.ts';
import type { MoveReport } from '../sdk/bot.ts';
import { settingsFrom, type LimitOptions } from '../tournament/options.ts';
import type { PoolOptions } from '../tournament/pool-options.ts';
import { Session } from '../tournament/session.ts';
import { inThisThread } from './in-thread.ts';

/** `create` runs in the same turn, and is not charged to the move. */
const CREATE_MS = 2000;

export interface ThinkOptions extends PoolOptions, LimitOptions {
  readonly moves?: string;
  readonly seed?: number;
  readonly db?: string;
  readonly onNews?: (news: string) => void;
}

export interface Thought extends MoveReport {
  readonly bot: string;
  readonly seat: number;
  readonly seed: number;
  /** Null when the bot forfeits. */
  readonly move: string | null;
  readonly gain: number | null;
  readonly ms?: number;
  readonly log: string;
  readonly forfeit?: Forfeit;
}

/** A debugger and a profiler see the main thread only. */
function isWatched(): boolean {
  return debuggerUrl() !== undefined || process.execArgv.some((flag) => /^--(\w+-)?prof$/.test(flag));
}

/** For a single turn a `vm` timeout is cheap enough, and it ends a loop in this very thread. */
async function stepWithin(match: Match, ms: number, isProgram: boolean): Promise<void> {
  try {
    const step = runInNewContext('match.step()', { match }, { timeout: Math.ceil(ms) }) as Promise<void> | undefined;
    // A program keeps its own time. What else is waited for is a module in a thread of its own.
    if ((await Promise.race([step, ...(isProgram ? [] : [delay(ms, 'late', { ref: false })])])) === undefined) return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  match.referee.forfeit('timeout', describeSilence(ms));
}

/** Asks a bot for its move in one position. */
export async function think(spec: string, options: ThinkOptions): Promise<{ state: AnyState; thought: Thought }> {
  const settings = settingsFrom({ ...options, openingPlies: 0 });
  const state = at('--moves', () => stateAfter(settings, splitMoves(options.moves ?? '')));
  if (state.isOver()) throw new InputError('--moves: The game is over, so there is no move to choose.');
  const [bot] = await Session.with({ db: options.db, workers: 1, onNews: options.onNews }, settings.guards, (session) =>
    resolveEach([spec], session.roster(settings)),
  );
  const clock = new Clock({ ...settings, limits: limitsOf(bot, settings.limits) });
  clock.restart();
  let log = '';
  const game = {
    settings,
    index: 0,
    seats: [bot],
    codeOf: () => bot.version.code,
    bookLine: state.history,
    onLog: (text: string) => (log += text),
  };
  const play = async (match: Match): Promise<Thought> => {
    await stepWithin(match, clock.allowedMs(state.turn) + CREATE_MS, bot.version.code.kind === 'program');
    const [forfeit] = match.referee.forfeits;
    const common = { bot: bot.label, seat: state.turn, seed: settings.seed };
    if (forfeit) return { ...common, move: null, gain: null, log, forfeit };
    const move = match.referee.moveAt(state.ply);
    const { ply: _, ...said } = match.notes[0];
    return { ...common, move: state.formatMove(move), gain: state.gain(move), ...said, log };
  };
  return { state, thought: await inThisThread(game, play, isWatched() ? () => true : undefined) };
}
