// What the exporter and the server hand to the browser.
import type { GameAnalysis } from '../match/judgement.ts';
import type { ByRules } from '../match/level-settings.ts';
import type { BotIdentity, GameRecord } from '../match/record.ts';
import { plays } from '../sdk/profile.ts';

type Stored = 'id' | 'run' | 'index' | 'round' | 'limits';

/** A game to show. One from a file or from the play page lacks what only the database knows. A person is no bot. */
export type ShownGame = Omit<GameRecord, Stored | 'bots'> &
  Partial<Pick<GameRecord, Stored>> & { readonly bots?: readonly (BotIdentity | null)[] };

/** A bot that people can play against, or the coach that advises them. Its `params` are complete. */
export interface Opponent extends BotIdentity {
  readonly label: string;
  readonly description?: string;
  readonly kind: 'level' | 'builtin' | 'own' | 'recorded' | 'coach';
  /** A built-in bot has a version for each built-in game, and its `hash` is that in all others. */
  readonly hashByGame?: Readonly<Record<string, string | undefined>>;
  /** Only for a level of a ladder, whose parameters and limits depend on the rules. */
  readonly byRules?: ByRules;
  /** Left out when it plays every game. */
  readonly games?: readonly string[];
  /**
   * The numbers of the page's parts that make up its bundle, or the address of a script that hands over a `BotSource`.
   * A live address gives the bot as its file is now.
   */
  readonly source: { readonly packed: readonly number[] } | { readonly url: string; readonly isLive?: boolean };
}

export interface BotSource {
  readonly code: string;
  readonly sourceMap?: string;
}

/** What a live address gives for a file that does not build. Otherwise it gives all that an edit can change. */
export interface Problem {
  readonly problem: string;
}

/** The live address of the game that the server was given as a file. */
export const LIVE_GAME_FILE = 'assets/live-game.js';

/** A page opened from disk may not fetch, but it may run a script, which leaves its content on its own element. */
export const BUNDLE_PROPERTY = 'arenaBundle';

export interface ReplayData {
  readonly record: ShownGame;
  readonly analysis?: GameAnalysis;
  readonly ply?: number;
}

/**
 * The element that the page is drawn into. Its `data-opponents` holds JSON. Its `data-games`, the code of the games
 * that are modules, and its `data-replay` hold packed JSON; without a replay the page is for play. Its `data-parts`
 * holds the packed pieces of bundles. Its `data-live-game` names the game at `LIVE_GAME_FILE`.
 */
export const APP_ID = 'app';

/** Levels first, in their order; then the user's own bots and the recorded ones; then the other built-in ones. */
export function opponentsFor<O extends Omit<Opponent, 'source'>>(all: readonly O[], game: string): O[] {
  const able = all.filter((opponent) => plays(opponent, game));
  return ['level', 'own', 'recorded', 'builtin'].flatMap((kind) => able.filter((opponent) => opponent.kind === kind));
}

export function hashIn(game: string, { hash, hashByGame }: Pick<Opponent, 'hash' | 'hashByGame'>): string {
  return hashByGame?.[game] ?? hash;
}

/** The middle level; without levels, alpha-beta, or else the greedy bot. */
export function defaultOpponent<O extends Omit<Opponent, 'source'>>(all: readonly O[], game: string): O {
  const able = opponentsFor(all, game);
  const levels = able.filter((opponent) => opponent.kind === 'level');
  const named = (name: string): O | undefined => able.find(({ label }) => label === name);
  return levels[(levels.length - 1) >> 1] ?? named('alphabeta') ?? named('greedy') ?? able[0];
}
