// What the exporter and the server hand to the browser.
import type { GameAnalysis } from '../match/judgement.ts';
import type { OwnLimits } from '../match/limits.ts';
import type { GameRecord } from '../match/record.ts';
import { plays } from '../sdk/profile.ts';
import type { Params } from '../sdk/params.ts';

type Stored = 'id' | 'run' | 'index' | 'round' | 'limits' | 'bots';

/** A game to show. One from a file or from the play page lacks what only the database knows. */
export type ShownGame = Omit<GameRecord, Stored> & Partial<Pick<GameRecord, Stored>>;

/** A bot that people can play against. */
export interface Opponent {
  readonly label: string;
  readonly description?: string;
  readonly kind: 'level' | 'builtin' | 'own';
  /** Left out when it plays every game. */
  readonly games?: readonly string[];
  readonly params: Params;
  readonly limits?: OwnLimits;
  /** Its bundle, packed, or the address of a script that hands it over (see `BUNDLE_PROPERTY`). */
  readonly source: { readonly packed: string } | { readonly url: string };
}

/** A page opened from disk may not fetch, but it may run a script, which leaves the bundle on its own element. */
export const BUNDLE_PROPERTY = 'arenaBundle';

export interface ReplayData {
  readonly record: ShownGame;
  readonly analysis?: GameAnalysis;
  readonly ply?: number;
}

/**
 * The element that the page is drawn into. Its `data-opponents` holds JSON. Its `data-games`, the code of the games
 * that are modules, and its `data-replay` hold packed JSON; without a replay the page is for play.
 */
export const APP_ID = 'app';

/** Levels first, in their order; then the user's own bots; then the other built-in ones. */
export function opponentsFor<O extends Omit<Opponent, 'source'>>(all: readonly O[], game: string): O[] {
  const able = all.filter((opponent) => plays(opponent, game));
  return ['level', 'own', 'builtin'].flatMap((kind) => able.filter((opponent) => opponent.kind === kind));
}

export function middleOf<T>(levels: readonly T[]): T | undefined {
  return levels[(levels.length - 1) >> 1];
}

/** The middle level; without levels, alpha-beta, or else the greedy bot. */
export function defaultOpponent<O extends Omit<Opponent, 'source'>>(all: readonly O[], game: string): O {
  const able = opponentsFor(all, game);
  const levels = able.filter((opponent) => opponent.kind === 'level');
  const named = (name: string): O | undefined => able.find(({ label }) => label === name);
  return middleOf(levels) ?? named('alphabeta') ?? named('greedy') ?? able[0];
}
