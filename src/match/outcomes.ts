import { FORFEIT_REASONS, type ForfeitReason } from './record.ts';

const COLUMNS = ['openings', 'lines', 'fingerprints', 'rounds', 'entries', 'scores', 'ranks', 'forfeits'] as const;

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
  readonly scores: Int32Array;
  readonly ranks: Uint8Array;
  /** By seat: 0, or `forfeitCode` of the reason. */
  readonly forfeits: Uint8Array;

  /** Empty, or over the `bytes` of an earlier one. */
  constructor(games: number, seats: number, bytes: Uint8Array = new Uint8Array(games * (28 + 10 * seats))) {
    this.games = games;
    this.seats = seats;
    this.bytes = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
    const { buffer, byteOffset } = this.bytes;
    const cells = games * seats;
    const bySeat = byteOffset + 28 * games;
    this.openings = new Float64Array(buffer, byteOffset, games);
    this.lines = new Float64Array(buffer, byteOffset + 8 * games, games);
    this.fingerprints = new Float64Array(buffer, byteOffset + 16 * games, games);
    this.rounds = new Int32Array(buffer, byteOffset + 24 * games, games);
    this.entries = new Int32Array(buffer, bySeat, cells);
    this.scores = new Int32Array(buffer, bySeat + 4 * cells, cells);
    this.ranks = new Uint8Array(buffer, bySeat + 8 * cells, cells);
    this.forfeits = new Uint8Array(buffer, bySeat + 9 * cells, cells);
  }

  /** A copy of the first `games` games. */
  head(games: number): Outcomes {
    const head = new Outcomes(games, this.seats);
    for (const column of COLUMNS) head[column].set(this[column].subarray(0, head[column].length));
    return head;
  }

  /** A copy of the games at these places. */
  select(games: readonly number[]): Outcomes {
    const chosen = new Outcomes(games.length, this.seats);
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
    const both = new Outcomes(this.games + later.games, this.seats);
    for (const column of COLUMNS) {
      both[column].set(this[column]);
      both[column].set(later[column], this[column].length);
    }
    return both;
  }
}

export function forfeitCode(reason: ForfeitReason): number {
  return FORFEIT_REASONS.indexOf(reason) + 1;
}
