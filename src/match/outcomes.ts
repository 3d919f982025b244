import { FORFEIT_REASONS, type ForfeitReason } from './record.ts';

const COLUMNS = ['openings', 'lines', 'fingerprints', 'rounds', 'entries', 'scores', 'ranks', 'forfeits'] as const;

export const usualBytes = (games: number, seats: number): number => games * (28 + 10 * seats);

/**
 * What statistics need of consecutive games of one run, as columns over one buffer, which is also
 * how it is sent and stored. Columns by seat are indexed `game * seats + seat`.
 */
export class Outcomes {
  /** Without a living instance, each full collection would throw away the optimised code that reads them. */
  static readonly NONE = new Outcomes(0, 0);

  readonly games: number;
  readonly seats: number;
  readonly bytes: Uint8Array;
  /** By game: the keys of `LineKeys`. */
  readonly openings: Float64Array;
  readonly lines: Float64Array;
  /** By game: a 53-bit hash of its moves and forfeits, whoever played them. */
  readonly fingerprints: Float64Array;
  /** By game. The games of a round are adjacent, and may go on in the run's next Outcomes. */
  readonly rounds: Int32Array;
  /** By seat: the bot, as its position among the run's entries. */
  readonly entries: Int32Array;
  readonly scores: Int32Array | Float64Array;
  readonly ranks: Uint8Array;
  /** By seat: 0, or `forfeitCode` of the reason. */
  readonly forfeits: Uint8Array;

  /** Empty, or over the `bytes` of an earlier one. */
  constructor(games: number, seats: number, bytes: Uint8Array = new Uint8Array(usualBytes(games, seats))) {
    this.games = games;
    this.seats = seats;
    this.bytes = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
    const cells = games * seats;
    // Scores that need 64 bits stand in front of the usual columns, so the length tells the two forms apart.
    const wideBytes = bytes.length === usualBytes(games, seats) + 8 * cells ? 8 * cells : 0;
    const { buffer } = this.bytes;
    const byteOffset = this.bytes.byteOffset + wideBytes;
    const bySeat = byteOffset + 28 * games;
    this.openings = new Float64Array(buffer, byteOffset, games);
    this.lines = new Float64Array(buffer, byteOffset + 8 * games, games);
    this.fingerprints = new Float64Array(buffer, byteOffset + 16 * games, games);
    this.rounds = new Int32Array(buffer, byteOffset + 24 * games, games);
    this.entries = new Int32Array(buffer, bySeat, cells);
    this.scores =
      wideBytes > 0
        ? new Float64Array(buffer, this.bytes.byteOffset, cells)
        : new Int32Array(buffer, bySeat + 4 * cells, cells);
    this.ranks = new Uint8Array(buffer, bySeat + 8 * cells, cells);
    this.forfeits = new Uint8Array(buffer, bySeat + 9 * cells, cells);
  }

  /** Empty, with room for any number as a score, such as a half point. */
  static wide(games: number, seats: number): Outcomes {
    return new Outcomes(games, seats, new Uint8Array(usualBytes(games, seats) + 8 * games * seats));
  }

  /** A copy of the first `games` games. */
  head(games: number): Outcomes {
    const head = this.#empty(games);
    for (const column of COLUMNS) head[column].set(this[column].subarray(0, head[column].length));
    return head;
  }

  /** A copy of the games at these places. */
  select(games: readonly number[]): Outcomes {
    const chosen = this.#empty(games.length);
    for (const column of COLUMNS) {
      const [from, to] = [this[column], chosen[column]];
      const width = from.length / this.games;
      for (let cell = 0; cell < to.length; cell++)
        to[cell] = from[games[Math.floor(cell / width)] * width + (cell % width)];
    }
    return chosen;
  }

  /** The places of the games in which every seat passes the test. */
  gamesAmong(isWanted: (entry: number) => boolean): number[] {
    const games: number[] = [];
    for (let game = 0; game < this.games; game++) {
      let seat = 0;
      while (seat < this.seats && isWanted(this.entries[game * this.seats + seat])) seat++;
      if (seat === this.seats) games.push(game);
    }
    return games;
  }

  followedBy(later: Outcomes): Outcomes {
    const both = this.#empty(this.games + later.games);
    for (const column of COLUMNS) {
      both[column].set(this[column]);
      both[column].set(later[column], this[column].length);
    }
    return both;
  }

  #empty(games: number): Outcomes {
    return this.scores instanceof Float64Array ? Outcomes.wide(games, this.seats) : new Outcomes(games, this.seats);
  }
}

export function forfeitCode(reason: ForfeitReason): number {
  return FORFEIT_REASONS.indexOf(reason) + 1;
}
