import type { Move } from '../games/contract.ts';
import { Rng } from '../games/rng.ts';
import type { Referee } from './referee.ts';
import { STREAMS, type StatedSettings } from './settings.ts';

/** Starts a new game with the opening that all games of the round of game `index` share. */
export function playOpening(
  referee: Referee,
  settings: StatedSettings,
  index: number,
  bookLine?: readonly Move[],
): void {
  referee.restart();
  if (bookLine) for (const move of bookLine) referee.submit(move);
  referee.playRandomly(
    settings.openingPlies,
    new Rng(settings.seed, Math.floor(index / referee.players), STREAMS.opening),
  );
}
