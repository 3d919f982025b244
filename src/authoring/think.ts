import pLimit from 'p-limit';
import { InputError } from '../base/errors.ts';
import { statesAfter, type AnyState, type GivenMoves } from '../games/index.ts';
import type { PlayedGames } from '../match/played.ts';
import type { Forfeit, MoveNote } from '../match/record.ts';
import type { PoolOptions } from '../options/pool.ts';
import { settingsFrom, type LimitOptions } from '../options/settings.ts';
import { resolveEach } from '../roster/resolve.ts';
import { Session, type SessionOptions } from '../tournament/session.ts';
import { playScripts, questionAfter } from '../tournament/unstored.ts';

export interface ThinkOptions
  extends PoolOptions, LimitOptions, Pick<SessionOptions, 'db' | 'botFolder' | 'workers' | 'signal' | 'onNews'> {
  readonly bot: string;
  readonly positions: readonly GivenMoves[];
  readonly seed?: number;
}

export interface Thought extends Omit<MoveNote, 'ply'> {
  readonly bot: string;
  readonly seat: number;
  readonly seed: number;
  /** Null when the bot forfeits. */
  readonly move: string | null;
  readonly gain: number | null;
  readonly log: string;
  readonly forfeit?: Forfeit;
}

/** Asks a bot for its move in each position, as a fresh player. The guards and the limits hold as in a game. */
export async function think(
  options: ThinkOptions,
  placeOf: (index: number) => string,
): Promise<{ state: AnyState; thought: Thought }[]> {
  const settings = settingsFrom({ ...options, bots: [options.bot], openingPlies: 0, notes: true });
  const states = statesAfter(settings, options.positions, placeOf);
  const over = states.findIndex((state) => state.isOver());
  if (over >= 0) throw new InputError(`${placeOf(over)}: The game is over, so there is no move to choose.`);
  return Session.with({ ...options, ...(states.length < 2 && { workers: 1 }) }, settings.guards, async (session) => {
    const [bot] = await resolveEach([options.bot], session.roster(settings));
    const thoughtIn = async (state: AnyState): Promise<{ state: AnyState; thought: Thought }> => {
      let log = '';
      const onPlayed = (played: PlayedGames): void => {
        session.botOutput.take(played, () => undefined);
        for (const { text } of played.logs ?? []) log += text;
      };
      const venue = { executor: session.local, keepsLogs: true, onPlayed };
      const [{ answers, notes, forfeit }] = await playScripts(venue, settings, bot, [questionAfter(state.history)]);
      const common = { bot: bot.label, seat: state.turn, seed: settings.seed };
      if (forfeit) return { state, thought: { ...common, move: null, gain: null, log, forfeit } };
      const [move, { ply: _, ...said }] = [answers[state.ply], notes[0]];
      return { state, thought: { ...common, move: state.formatMove(move), gain: state.gain(move), ...said, log } };
    };
    return pLimit(session.local.workers).map(states, thoughtIn);
  });
}
