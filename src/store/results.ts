// Packs results whose moves are not known.
import { scramble } from '../games/rng.ts';
import { EFFORT } from '../match/match.ts';
import { forfeitCode, Outcomes } from '../match/outcomes.ts';
import type { PlayedGames } from '../match/played.ts';
import type { GameRecord } from '../match/record.ts';
import { sha256 } from '../roster/hash.ts';

export interface Result extends Pick<GameRecord, 'round' | 'scores' | 'ranks' | 'forfeits'> {
  readonly entries: readonly number[];
  /** Only where the file states it. */
  readonly id?: number;
}

/**
 * Without moves, no two games can be shown to repeat each other. So each gets its own line key,
 * and each round its own opening key.
 */
export function keepApart({ games, lines, openings, rounds }: Outcomes, run: number, firstIndex: number): void {
  const keyOf = (number: number): number => (run % 2 ** 21) * 2 ** 32 + (scramble(number) >>> 0);
  for (let game = 0; game < games; game++) {
    lines[game] = keyOf(firstIndex + game);
    openings[game] = keyOf(rounds[game]);
  }
}

export function packResults(seats: number, results: readonly Result[]): PlayedGames {
  const outcomes = Outcomes.wide(results.length, seats);
  for (const [game, { id, round, entries, scores, ranks, forfeits }] of results.entries()) {
    outcomes.fingerprints[game] = Number.parseInt(sha256(JSON.stringify([id, scores, ranks])).slice(0, 13), 16);
    outcomes.rounds[game] = round;
    outcomes.entries.set(entries, game * seats);
    outcomes.scores.set(scores, game * seats);
    outcomes.ranks.set(ranks, game * seats);
    for (const { seat, reason } of forfeits) outcomes.forfeits[game * seats + seat] = forfeitCode(reason);
  }
  return {
    firstIndex: 0,
    games: results.length,
    seats,
    outcomes: outcomes.bytes,
    openingPlies: new Uint16Array(results.length),
    moves: new Uint8Array(),
    moveEnds: new Uint32Array(results.length),
    forfeits: Object.fromEntries(
      results.flatMap(({ forfeits }, game) => (forfeits.length > 0 ? [[game, forfeits]] : [])),
    ),
    notes: {},
    effort: new Float32Array(results.length * seats * EFFORT.fields),
    ms: 0,
  };
}
