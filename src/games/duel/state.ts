import { lowestBit, nthBit16, popcount, popcount16 } from '../bits.ts';
import type { Move, NumberBuffer, Rules, State } from '../contract.ts';
import { freezeClass } from '../freeze.ts';
import type { Rng } from '../rng.ts';
import { duelGeometry, type DuelGeometry } from './geometry.ts';
import { BAND_COUNT, FIRST_EDGE, legalBands, SIDES_HIGH, SIDES_LOW, TRIANGLES_PER_HALF } from './masks.ts';
import { formatBand, parseBand } from './notation.ts';
import { duelText } from './text.ts';

/** With room for four scores. */
const NO_FEATURES = Array.from({ length: 90 + 54 + 4 }, () => 0);
/** Three for each triangle, as places among all 90 edges. */
const SIDES = Uint8Array.from(duelGeometry.triangles.flatMap(({ sides }) => sides.map((edge, way) => 30 * way + edge)));

export type DuelRules = Rules;

// Offsets into the one array that holds a state; masks.ts explains the first four groups.
const EDGES = 0;
const LOW = 3;
const HIGH = 6;
const LEGAL = 9;
const SCORES = 12;
/** One entry a ply: `gain << 9 | band << 3 | added edges`. */
const HISTORY = 16;

// Pushed one by one, since V8 then knows that the array holds only small integers, and checks no cell.
const EMPTY_BOARD: number[] = [];
for (let cell = 0; cell < HISTORY + BAND_COUNT; cell++) EMPTY_BOARD.push(cell >= LEGAL && cell < SCORES ? 0xffff : 0);
const playoutCells = EMPTY_BOARD.slice();
const playoutBands = new Uint8Array(BAND_COUNT);

/** Everything but the history. Written out, since it runs for every move of a run and a loop takes twice as long. */
// oxfmt-ignore
function copyPosition(from: number[], to: number[]): void {
  to[15] = from[15]; to[14] = from[14]; to[13] = from[13]; to[12] = from[12];
  to[11] = from[11]; to[10] = from[10]; to[9] = from[9]; to[8] = from[8];
  to[7] = from[7]; to[6] = from[6]; to[5] = from[5]; to[4] = from[4];
  to[3] = from[3]; to[2] = from[2]; to[1] = from[1]; to[0] = from[0];
}

/** Which of the band's three edges are still undrawn, as three bits. */
function addedEdges(cells: number[], band: Move): number {
  return (~cells[EDGES + (band >> 4)] >> FIRST_EDGE[band]) & 7;
}

/** Draws or erases edges of a band. `stroke` is `band << 3 | edges`. */
function toggle(cells: number[], stroke: number): void {
  const direction = stroke >> 7;
  cells[EDGES + direction] ^= (stroke & 7) << FIRST_EDGE[stroke >> 3];
  cells[LOW + direction] ^= SIDES_LOW[stroke];
  cells[HIGH + direction] ^= SIDES_HIGH[stroke];
}

/** The triangles of one half that have at least two sides: a further side claims them. */
function nearlyClosed(cells: number[], half: number): number {
  return (cells[half] & cells[half + 1]) | (cells[half + 2] & (cells[half] | cells[half + 1]));
}

function gainOf(cells: number[], stroke: number): number {
  return (
    popcount(SIDES_LOW[stroke] & nearlyClosed(cells, LOW)) + popcount(SIDES_HIGH[stroke] & nearlyClosed(cells, HIGH))
  );
}

export class DuelState implements State {
  readonly #rules: DuelRules;
  readonly #cells = EMPTY_BOARD.slice();
  #ply = 0;
  #turn = 0;
  /** How many moves nobody has taken back since the last `mirror` onto this state. */
  #untouched = 0;

  constructor(rules: DuelRules) {
    this.#rules = rules;
  }

  static mirror(this: void, source: DuelState, target: DuelState, settled: number): void {
    const from = source.#cells;
    const to = target.#cells;
    const end = HISTORY + source.#ply;
    copyPosition(from, to);
    for (let cell = HISTORY + Math.min(settled, target.#untouched); cell < end; cell++) to[cell] = from[cell];
    target.#untouched = target.#ply = source.#ply;
    target.#turn = source.#turn;
  }

  get game(): 'duel' {
    return 'duel';
  }

  get rules(): DuelRules {
    return this.#rules;
  }

  get turn(): number {
    return this.#turn;
  }

  get ply(): number {
    return this.#ply;
  }

  get history(): Move[] {
    return Array.from({ length: this.#ply }, (_, ply) => this.moveAt(ply));
  }

  get moveRange(): number {
    return BAND_COUNT;
  }

  get geometry(): DuelGeometry {
    return duelGeometry;
  }

  moveAt(ply: number): Move {
    return (this.#cells[HISTORY + ply] >> 3) & 63;
  }

  /** The drawn edges of one direction: bit `i` is `geometry.edges[direction][i]`. */
  edgeMask(direction: number): number {
    return this.#cells[EDGES + direction];
  }

  /** The triangles whose side in one direction is drawn: bit `i` is triangle `27 * half + i`. */
  sideMask(direction: number, half: number): number {
    return this.#cells[(half === 0 ? LOW : HIGH) + direction];
  }

  /** The legal bands of one direction: bit `i` is move `16 * direction + i`. */
  legalMask(direction: number): number {
    return this.#cells[LEGAL + direction];
  }

  /** The seat that claimed each triangle, or -1. */
  owners(): number[] {
    const owners = Array<number>(2 * TRIANGLES_PER_HALF).fill(-1);
    const cells = EMPTY_BOARD.slice();
    for (let ply = 0; ply < this.#ply; ply++) {
      const stroke = this.#cells[HISTORY + ply] & 511;
      const claimed = [SIDES_LOW[stroke] & nearlyClosed(cells, LOW), SIDES_HIGH[stroke] & nearlyClosed(cells, HIGH)];
      claimed.forEach((bits, half) => {
        for (let rest = bits; rest !== 0; rest &= rest - 1) {
          owners[half * TRIANGLES_PER_HALF + lowestBit(rest)] = ply % this.#rules.players;
        }
      });
      toggle(cells, stroke);
    }
    return owners;
  }

  legalMoves(): Move[] {
    const moves: Move[] = [];
    this.generateMoves(moves);
    return moves;
  }

  generateMoves(buffer: NumberBuffer, start = 0): number {
    let end = start;
    for (let direction = 0; direction < 3; direction++) {
      for (let rest = this.#cells[LEGAL + direction]; rest !== 0; rest &= rest - 1) {
        buffer[end++] = 16 * direction + lowestBit(rest);
      }
    }
    return end - start;
  }

  isLegal(move: Move): boolean {
    return Number.isInteger(move) && move >= 0 && move < BAND_COUNT && addedEdges(this.#cells, move) !== 0;
  }

  gain(move: Move): number {
    return gainOf(this.#cells, (move << 3) | addedEdges(this.#cells, move));
  }

  play(move: Move): void {
    if (!this.isLegal(move)) throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
    const cells = this.#cells;
    const stroke = (move << 3) | addedEdges(cells, move);
    const gain = gainOf(cells, stroke);
    toggle(cells, stroke);
    cells[LEGAL + (move >> 4)] = legalBands(cells[EDGES + (move >> 4)]);
    cells[SCORES + this.#turn] += gain;
    cells[HISTORY + this.#ply++] = (gain << 9) | stroke;
    if (++this.#turn === this.#rules.players) this.#turn = 0;
  }

  undo(): void {
    if (this.#ply === 0) throw new RangeError('There is no move to undo.');
    const cells = this.#cells;
    const entry = cells[HISTORY + --this.#ply];
    const direction = (entry >> 7) & 3;
    toggle(cells, entry & 511);
    cells[LEGAL + direction] = legalBands(cells[EDGES + direction]);
    this.#turn = (this.#turn === 0 ? this.#rules.players : this.#turn) - 1;
    cells[SCORES + this.#turn] -= entry >> 9;
    if (this.#ply < this.#untouched) this.#untouched = this.#ply;
  }

  clone(): this {
    const copy = new DuelState(this.#rules);
    copy.copyFrom(this);
    return copy as this;
  }

  copyFrom(other: DuelState): void {
    DuelState.mirror(other, this, 0);
    this.#untouched = 0;
  }

  isOver(): boolean {
    return (this.#cells[LEGAL] | this.#cells[LEGAL + 1] | this.#cells[LEGAL + 2]) === 0;
  }

  score(seat: number): number {
    return this.#cells[SCORES + seat];
  }

  /** Exact, not a hash: bit `b` says that band `b` is legal, which fixes the rest of the game. */
  key(): number {
    return this.#cells[LEGAL] + this.#cells[LEGAL + 1] * 2 ** 16 + this.#cells[LEGAL + 2] * 2 ** 32;
  }

  randomMove(rng: Rng): Move {
    const cells = this.#cells;
    const first = popcount16(cells[LEGAL]);
    const second = popcount16(cells[LEGAL + 1]);
    const n = rng.int(first + second + popcount16(cells[LEGAL + 2]));
    // All ones or all zeros, in place of two branches that no processor could predict.
    const pastFirst = (first - 1 - n) >> 31;
    const pastSecond = (first + second - 1 - n) >> 31;
    const direction = (pastFirst & 1) + (pastSecond & 1);
    return 16 * direction + nthBit16(cells[LEGAL + direction], n - (pastFirst & first) - (pastSecond & second));
  }

  playout(rng: Rng, scores: NumberBuffer): void {
    const { players } = this.#rules;
    const cells = playoutCells;
    copyPosition(this.#cells, cells);
    let turn = this.#turn;
    // Drawing without replacement, and skipping what has become illegal, is uniform over the legal bands.
    for (let left = this.generateMoves(playoutBands); left > 0; left--) {
      const drawn = rng.int(left);
      const band = playoutBands[drawn];
      playoutBands[drawn] = playoutBands[left - 1];
      const added = addedEdges(cells, band);
      if (added === 0) continue;
      cells[SCORES + turn] += gainOf(cells, (band << 3) | added);
      toggle(cells, (band << 3) | added);
      if (++turn === players) turn = 0;
    }
    for (let seat = 0; seat < players; seat++) scores[seat] = cells[SCORES + seat];
  }

  formatMove(move: Move): string {
    return formatBand(move);
  }

  parseMove(text: string): Move {
    return parseBand(text);
  }

  toData(): { edges: string[]; owners: number[] } {
    const { edges, posts } = duelGeometry;
    const drawn = edges.flatMap((list, direction) => list.filter((_, edge) => this.#isDrawn(direction, edge)));
    return { edges: drawn.map((ends) => ends.map((post) => posts[post].name).join('-')), owners: this.owners() };
  }

  /** For each edge whether it is drawn, for each triangle how many of its sides are, then the scores. */
  features(): number[] {
    const { players } = this.rules;
    const features = NO_FEATURES.slice(0, 90 + 54 + players);
    for (let direction = 0; direction < 3; direction++) {
      const drawn = this.#cells[EDGES + direction];
      for (let edge = 0; edge < 30; edge++) features[30 * direction + edge] = (drawn >> edge) & 1;
    }
    for (let triangle = 0, at = 0; triangle < 54; triangle++, at += 3) {
      features[90 + triangle] = features[SIDES[at]] + features[SIDES[at + 1]] + features[SIDES[at + 2]];
    }
    for (let seat = 0; seat < players; seat++) features[90 + 54 + seat] = this.score((this.turn + seat) % players);
    return features;
  }

  toText(): string {
    return duelText(this.#cells.slice(EDGES, LOW), this.owners());
  }

  /** 1 or 0. */
  #isDrawn(direction: number, edge: number): number {
    return (this.#cells[EDGES + direction] >> edge) & 1;
  }
}

freezeClass(DuelState);
