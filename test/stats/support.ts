import { resolvePool } from '../../src/games/index.ts';
import { Outcomes } from '../../src/match/outcomes.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import type { PoolGames } from '../../src/stats/ratings.ts';

export interface TestGame {
  /** A letter for the bot in each seat. */
  seats: string;
  scores: number[];
  round: number;
  opening: number;
  fingerprint: number;
  forfeits?: number[];
}

let serial = 0;

/** `count` rounds in every rotation of `table`, where each place at the table always gets its score. */
export function rounds(count: number, table: string, scores: number[]): TestGame[] {
  return Array.from({ length: count }, () => ++serial).flatMap((round) =>
    scores.map((_, turn) => ({
      seats: table.slice(turn) + table.slice(0, turn),
      scores: [...scores.slice(turn), ...scores.slice(0, turn)],
      round,
      opening: round,
      fingerprint: ++serial,
    })),
  );
}

export function match(table: string, wins: number, draws: number, losses: number): TestGame[] {
  return [...rounds(wins, table, [3, 1]), ...rounds(draws, table, [2, 2]), ...rounds(losses, table, [1, 3])];
}

export function replayed(games: TestGame[]): TestGame[] {
  const shift = serial;
  const first = games[0].round;
  serial += games.at(-1)!.round - first + 1;
  return games.map((game) => ({ ...game, round: game.round - first + shift + 1 }));
}

export function copies(times: number, games: TestGame[]): TestGame[] {
  return Array.from({ length: times }, () => games).flatMap(replayed);
}

/** The entries are A = 0, B = 1 and so on. */
export function outcomesOf(games: TestGame[]): Outcomes {
  const outcomes = new Outcomes(games.length, games[0].seats.length);
  for (const [index, { seats, scores, round, opening, fingerprint, forfeits = [] }] of games.entries()) {
    const cell = index * seats.length;
    outcomes.rounds[index] = round;
    outcomes.fingerprints[index] = outcomes.lines[index] = fingerprint;
    outcomes.openings[index] = opening;
    outcomes.entries.set(
      Array.from(seats, (letter) => letter.charCodeAt(0) - 65),
      cell,
    );
    outcomes.scores.set(scores, cell);
    outcomes.ranks.set(
      scores.map((score) => 1 + scores.filter((other) => other > score).length),
      cell,
    );
    outcomes.forfeits.set(forfeits, cell);
  }
  return outcomes;
}

export function chunksOf(games: TestGame[], size: number): Outcomes[] {
  return Array.from({ length: Math.ceil(games.length / size) }, (_, i) =>
    outcomesOf(games.slice(i * size, (i + 1) * size)),
  );
}

export function poolOf(games: TestGame[], { chunk = 1000, order = 'ABCDEFGH' } = {}): PoolGames {
  const botOfEntry = Int32Array.from(Array.from(order).sort(), (letter) => order.indexOf(letter));
  return {
    pool: resolvePool('trigony', { players: games[0]?.seats.length }),
    bots: Array.from(order, (bot) => ({
      bot,
      hash: `hash${bot}`,
      params: {},
      limits: NO_LIMITS,
      msPerMove: 0.25,
      nodesPerMove: null,
    })),
    games: games.length,
    chunks: () => chunksOf(games, chunk).map((outcomes) => ({ run: 1, botOfEntry, outcomes })),
  };
}
