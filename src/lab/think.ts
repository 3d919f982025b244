import { at, InputError } from '../errors.ts';
import { splitMoves, stateAfter, type AnyState } from '../games/index.ts';
import type { Forfeit } from '../match/record.ts';
import { resolveEach } from '../roster/resolve.ts';
import type { MoveReport } from '../sdk/bot.ts';
import { settingsFrom, type LimitOptions, type PoolOptions } from '../tournament/options.ts';
import { Session } from '../tournament/session.ts';
import { inThisThread } from './in-thread.ts';

export interface ThinkOptions extends PoolOptions, LimitOptions {
  readonly moves?: string;
  readonly seed?: number;
  readonly db?: string;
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

/** Asks a bot for its move in one position. */
export async function think(spec: string, options: ThinkOptions): Promise<{ state: AnyState; thought: Thought }> {
  const settings = settingsFrom({ ...options, openingPlies: 0 });
  const state = at('--moves', () => stateAfter(settings, splitMoves(options.moves ?? '')));
  if (state.isOver()) throw new InputError('--moves: The game is over, so there is no move to choose.');
  const [bot] = await Session.with({ db: options.db, workers: 1 }, settings.guards, (session) =>
    resolveEach([spec], session.roster(settings.game)),
  );
  let log = '';
  const game = {
    settings,
    index: 0,
    seats: Array.from({ length: settings.rules.players }, (_, seat) => (seat === state.turn ? bot : null)),
    codeOf: () => bot.version.code,
    bookLine: state.history,
    onLog: (text: string) => (log += text),
  };
  const thought = await inThisThread(game, async (match): Promise<Thought> => {
    await match.step();
    const [forfeit] = match.referee.forfeits;
    const common = { bot: bot.label, seat: state.turn, seed: settings.seed };
    if (forfeit) return { ...common, move: null, gain: null, log, forfeit };
    const move = match.referee.moveAt(state.ply);
    const { ply: _, ...said } = match.notes[0];
    return { ...common, move: state.formatMove(move), gain: state.gain(move), ...said, log };
  });
  return { state, thought };
}
