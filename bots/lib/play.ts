import type { AnyState, BotContext, Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import type { Engine } from './engine.ts';

/** An engine's move, reported. Equal moves are picked between at random. */
export function play(
  { rng, report }: Pick<BotContext<unknown>, 'rng' | 'report'>,
  engine: Engine,
  state: AnyState,
  budget: Budget,
  candidates: Move[] = state.legalMoves(),
): Move {
  const verdict = engine.think(state, budget, rng.shuffle(candidates));
  report({ nodes: verdict.nodes, eval: verdict.eval, note: verdict.proved ? 'proved' : undefined });
  return verdict.move;
}
