import { url as debuggerUrl } from 'node:inspector';
import pLimit from 'p-limit';
import { InputError } from '../base/errors.ts';
import type { Move } from '../games/contract.ts';
import { statesAfter, type AnyState, type GivenMoves } from '../games/index.ts';
import type { Match } from '../match/match.ts';
import type { PlayedGames } from '../match/played.ts';
import type { Forfeit, MoveNote } from '../match/record.ts';
import type { GameSettings } from '../match/settings.ts';
import type { PoolOptions } from '../options/pool.ts';
import { settingsFrom, type LimitOptions } from '../options/settings.ts';
import { resolveEach } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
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

interface Answer {
  readonly move: Move;
  readonly note: MoveNote;
  readonly forfeit?: Forfeit;
  readonly log: string;
}

/** A debugger and a profiler see the main thread only. */
function isBeingDebugged(): boolean {
  return debuggerUrl() !== undefined || process.execArgv.some((flag) => /^--(\w+-)?prof$/.test(flag));
}

/** The watchdog and the limits on time and memory hold as in a game. */
async function askWorker(session: Session, settings: GameSettings, bot: Entrant, state: AnyState): Promise<Answer> {
  let log = '';
  const onPlayed = (played: PlayedGames): void => {
    session.botOutput.take(played, () => undefined);
    for (const { text } of played.logs ?? []) log += text;
  };
  const venue = { executor: session.local, keepsLogs: true, onPlayed };
  const [{ answers, notes, forfeit }] = await playScripts(venue, settings, bot, [questionAfter(state.history)]);
  return { move: answers[state.ply], note: notes[0], forfeit, log };
}

async function askHere(settings: GameSettings, bot: Entrant, state: AnyState): Promise<Answer> {
  const { inMainThread } = await import('../running/main-thread.ts');
  let log = '';
  const onLog = (text: string): void => void (log += text);
  const game = { settings, index: 0, seats: [bot], codeOf: () => bot.version.code, bookLine: state.history, onLog };
  const play = async (match: Match): Promise<Answer> => {
    await match.step();
    const [forfeit] = match.referee.forfeits;
    return { move: match.referee.view().history[state.ply], note: match.notes[0], forfeit, log };
  };
  return inMainThread(game, play, () => true);
}

/** Asks a bot for its move in each position, as a fresh player. */
export async function think(
  options: ThinkOptions,
  placeOf: (index: number) => string,
  mayPlayHere = false,
): Promise<{ state: AnyState; thought: Thought }[]> {
  const settings = settingsFrom({ ...options, bots: [options.bot], openingPlies: 0, notes: true });
  const states = statesAfter(settings, options.positions, placeOf);
  const over = states.findIndex((state) => state.isOver());
  if (over >= 0) throw new InputError(`${placeOf(over)}: The game is over, so there is no move to choose.`);
  return Session.with({ ...options, ...(states.length < 2 && { workers: 1 }) }, settings.guards, async (session) => {
    const [bot] = await resolveEach([options.bot], session.roster(settings));
    const thoughtIn = async (state: AnyState): Promise<{ state: AnyState; thought: Thought }> => {
      const asking =
        mayPlayHere && isBeingDebugged() ? askHere(settings, bot, state) : askWorker(session, settings, bot, state);
      const { move, note, forfeit, log } = await asking;
      const common = { bot: bot.label, seat: state.turn, seed: settings.seed };
      if (forfeit) return { state, thought: { ...common, move: null, gain: null, log, forfeit } };
      const { ply: _, ...said } = note;
      return { state, thought: { ...common, move: state.formatMove(move), gain: state.gain(move), ...said, log } };
    };
    return pLimit(session.local.workers).map(states, thoughtIn);
  });
}
