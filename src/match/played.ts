// Packs finished games, as they travel from a worker to the database.
import type { Move } from '../games/contract.ts';
import { startOf, type Pool } from '../games/index.ts';
import { scramble } from '../games/rng.ts';
import { lineKeysOf, type LineKeys } from './lines.ts';
import { EFFORT } from './match.ts';
import { forfeitCode, Outcomes, usualBytes } from './outcomes.ts';
import type { Forfeit, MoveNote } from './record.ts';
import type { Referee } from './referee.ts';

/** What a bot logged or printed, from one ply on to the end of a line. */
export interface LogEntry {
  readonly run?: number;
  /** Of the game in its run. A program's late words may come with the games after it. */
  readonly index: number;
  readonly bot: string;
  readonly ply: number;
  text: string;
}

/** Consecutive finished games of a run, packed for sending and storing. Plain data and typed arrays. */
export interface PlayedGames {
  readonly firstIndex: number;
  readonly games: number;
  readonly seats: number;
  /** The bytes of an `Outcomes`. */
  readonly outcomes: Uint8Array;
  readonly openingPlies: Uint16Array;
  /** All games' moves, encoded as in the database; game `g` ends at `moveEnds[g]`. */
  readonly moves: Uint8Array;
  readonly moveEnds: Uint32Array;
  /** By game, for the games that have any. */
  readonly forfeits: Readonly<Record<number, readonly Forfeit[]>>;
  readonly notes: Readonly<Record<number, readonly MoveNote[]>>;
  /** For each game and seat, the fields of EFFORT. */
  readonly effort: Float32Array;
  /** How long they took to play. */
  readonly ms: number;
  /** Only where the batch keeps them. */
  readonly logs?: readonly LogEntry[];
  /** For the bots' authors. A worker gives each piece once. */
  readonly advice?: readonly string[];
}

/** A finished game: a Match, or a record that was played through. */
export interface FinishedGame {
  readonly referee: Referee;
  readonly openingPlies: number;
  readonly notes: readonly MoveNote[];
  readonly effort: ArrayLike<number>;
}

export function outcomesOf(played: PlayedGames): Outcomes {
  return new Outcomes(played.games, played.seats, played.outcomes);
}

export function countGames(parts: readonly PlayedGames[]): number {
  return parts.reduce((sum, part) => sum + part.games, 0);
}

/** The first `count` games. */
export function headOf(played: PlayedGames, count: number): PlayedGames {
  return count === played.games ? played : { ...played, games: count, outcomes: outcomesOf(played).head(count).bytes };
}

/** A move takes one byte, or two (low byte first) on a board with more than 256 moves. */
export function bytesPerMove(pool: Pool): number {
  return startOf(pool).moveRange > 256 ? 2 : 1;
}

export function decodeMoves(bytes: Uint8Array, width: number): Move[] {
  const moves: Move[] = [];
  for (let at = 0; at < bytes.length; at += width)
    moves.push(width === 1 ? bytes[at] : bytes[at] | (bytes[at + 1] << 8));
  return moves;
}

export function movesIn({ moves, moveEnds }: PlayedGames, game: number, width: number): Move[] {
  return decodeMoves(moves.subarray(moveEnds[game - 1] ?? 0, moveEnds[game]), width);
}

/** At least so many bytes, all zero: those behind `spent`, if they are enough and not far too many to be copied. */
function memoryFor(bytes: number, spent?: ArrayBufferView): ArrayBufferLike {
  const fits = spent && spent.buffer.byteLength >= bytes && spent.buffer.byteLength <= 4 * bytes;
  return fits ? new Uint8Array(spent.buffer).fill(0).buffer : new ArrayBuffer(bytes);
}

/** Packs up to `capacity` games as they finish, over the `spent` ones if there are any. */
export class GamePacker {
  games = 0;
  readonly outcomes: Outcomes;
  readonly #firstIndex: number;
  readonly #width: number;
  readonly #keys: LineKeys;
  readonly #openingPlies: Uint16Array;
  readonly #moveEnds: Uint32Array;
  readonly #effort: Float32Array;
  readonly #forfeits: Record<number, readonly Forfeit[]> = {};
  readonly #notes: Record<number, readonly MoveNote[]> = {};
  #moves: Uint8Array;
  #movesEnd = 0;

  constructor(pool: Pool, firstIndex: number, capacity: number, spent?: PlayedGames) {
    this.#firstIndex = firstIndex;
    this.#width = bytesPerMove(pool);
    this.#keys = lineKeysOf(pool);
    const { players } = pool.rules;
    const bytes = usualBytes(capacity, players);
    this.outcomes = new Outcomes(capacity, players, new Uint8Array(memoryFor(bytes, spent?.outcomes), 0, bytes));
    this.#openingPlies = new Uint16Array(memoryFor(2 * capacity, spent?.openingPlies));
    this.#moveEnds = new Uint32Array(memoryFor(4 * capacity, spent?.moveEnds));
    this.#effort = new Float32Array(memoryFor(4 * capacity * players * EFFORT.fields, spent?.effort));
    this.#moves = new Uint8Array(memoryFor(Math.max(48 * capacity, spent?.moves.length ?? 0), spent?.moves));
  }

  add({ referee, openingPlies, notes, effort }: FinishedGame, round: number, entries: ArrayLike<number>): void {
    const game = this.games++;
    const { outcomes } = this;
    const firstCell = game * outcomes.seats;
    outcomes.rounds[game] = round;
    outcomes.fingerprints[game] = this.#appendMoves(referee);
    const { opening, line } = this.#keys.read(referee.moves, openingPlies, referee.ply);
    outcomes.openings[game] = opening;
    outcomes.lines[game] = line;
    for (let seat = 0; seat < outcomes.seats; seat++) {
      outcomes.entries[firstCell + seat] = entries[seat];
      outcomes.scores[firstCell + seat] = referee.score(seat);
      outcomes.ranks[firstCell + seat] = referee.rank(seat);
    }
    for (let field = 0; field < effort.length; field++) this.#effort[firstCell * EFFORT.fields + field] = effort[field];
    if (referee.forfeits.length > 0) {
      this.#forfeits[game] = referee.forfeits;
      for (const { seat, reason } of referee.forfeits) outcomes.forfeits[firstCell + seat] = forfeitCode(reason);
    }
    if (notes.length > 0) this.#notes[game] = notes;
    this.#openingPlies[game] = openingPlies;
    this.#moveEnds[game] = this.#movesEnd;
  }

  dropLast(): void {
    const game = --this.games;
    this.outcomes.forfeits.fill(0, game * this.outcomes.seats, (game + 1) * this.outcomes.seats);
    delete this.#forfeits[game];
    delete this.#notes[game];
    this.#movesEnd = game === 0 ? 0 : this.#moveEnds[game - 1];
  }

  finish(ms: number): PlayedGames {
    const { games: count } = this;
    const { seats } = this.outcomes;
    return {
      firstIndex: this.#firstIndex,
      games: count,
      seats,
      outcomes: (count === this.outcomes.games ? this.outcomes : this.outcomes.head(count)).bytes,
      openingPlies: this.#openingPlies.subarray(0, count),
      moves: this.#moves.subarray(0, this.#movesEnd),
      moveEnds: this.#moveEnds.subarray(0, count),
      forfeits: this.#forfeits,
      notes: this.#notes,
      effort: this.#effort.subarray(0, count * seats * EFFORT.fields),
      ms,
    };
  }

  /** Returns the game's fingerprint, which costs next to nothing in the same pass. It is stored, so it must not change. */
  #appendMoves({ moves, ply: plies, forfeits }: Referee): number {
    const width = this.#width;
    let end = this.#movesEnd;
    if (end + plies * width > this.#moves.length) {
      const larger = new Uint8Array(2 * (end + plies * width));
      larger.set(this.#moves);
      this.#moves = larger;
    }
    const bytes = this.#moves;
    let low = 1;
    let high = 2;
    for (let ply = 0; ply < plies; ply++) {
      const move = moves[ply];
      low = (Math.imul(low ^ (low >>> 15), 0x2c1b3c6d) + move) | 0;
      high = Math.imul(high ^ (high >>> 13), 0x297a2d39) ^ move;
      bytes[end++] = move;
      if (width === 2) bytes[end++] = move >> 8;
    }
    this.#movesEnd = end;
    for (let index = 0; index < forfeits.length; index++) low = scramble(low) + forfeits[index].ply + 1;
    return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);
  }
}
