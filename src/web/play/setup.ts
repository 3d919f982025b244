import type { Move } from '../../games/contract.ts';
import { startOf, type Pool } from '../../games/index.ts';
import { defaultOpponent, opponentsFor, type Opponent } from '../page-data.ts';

export interface Setup {
  readonly pool: Pool;
  /** By colour: a computer, or null for a person. */
  readonly players: readonly (Opponent | null)[];
  /** The colour that has seat 0. */
  readonly first: number;
  /** The moves that the match goes on from. */
  readonly opening: readonly Move[];
}

/** Whoever gave the server a bot wants to play it. */
export function firstChoice(opponents: readonly Opponent[], { game }: Pool): Opponent {
  return opponentsFor(opponents, game).find(({ kind }) => kind === 'own') ?? defaultOpponent(opponents, game);
}

/** A person is to move, and computers have the other seats. */
export function defaultSetup(opponents: readonly Opponent[], pool: Pool, opening: readonly Move[] = []): Setup {
  const state = startOf(pool);
  for (const move of opening) state.play(move);
  const players = Array.from({ length: pool.rules.players }, (_, seat) =>
    seat === state.turn ? null : firstChoice(opponents, pool),
  );
  return { pool, players, first: 0, opening };
}

export function isSameSetup(one: Setup, other: Setup): boolean {
  const key = ({ pool, players, first }: Setup): string =>
    JSON.stringify([pool, first, players.map((player) => player?.label)]);
  return key(one) === key(other);
}
