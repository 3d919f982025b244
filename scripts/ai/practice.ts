/*
 * Learns what a move is worth from its pattern alone, by policy gradient in quick games of the playouts against
 * themselves. At each turn a second move is drawn and not played, and the game's result speaks for the one against the other.
 */
import { newState, type Rng, type TrigonyRules, type TrigonyState } from 'triangle-arena';
import type { LearnedSearch } from '../../bots/lib/learned-search.ts';

/** As in bots/kernel/learned/patterns.ts. */
const ARMS_BITS = 18;
const ARMS_MASK = 2 ** ARMS_BITS - 1;
const TAKEN = 16;
const RATE = 0.4;
/** In the end a move is e times as likely as one that is worth this many points less, for each area of a seat's share. */
const POINTS_PER_NAT = 0.07;

function leadOf(state: TrigonyState, seat: number): number {
  let rivals = 0;
  for (let other = 0; other < state.rules.players; other++) rivals += other === seat ? 0 : state.score(other);
  return state.score(seat) - rivals / (state.rules.players - 1);
}

function isBarred(pattern: number): boolean {
  const neighbours = [0, 6, 12].map((shift) => (pattern >> shift) & 3);
  return neighbours.includes(2) && !neighbours.includes(1);
}

export class Practice {
  readonly weights: Float32Array;
  readonly #search: LearnedSearch;
  readonly #rng: Rng;
  readonly #shapeOf = new Uint16Array(ARMS_MASK + 1);
  /** For each shape that a legal move can have: its features, but for the square's. */
  readonly #shapes = new Map<number, number[]>();
  readonly #firstSquare: number;
  /** By the feature of a shape or a square. A shape's holds those of its arms too. */
  readonly #logits: Float32Array;
  readonly #odds: Float32Array;
  readonly #squares: Float32Array;
  /** By board and ply: how the final lead has followed from the lead then, which no move from there on can be thanked for. */
  readonly #trends = new Map<string, Float64Array[]>();

  constructor(search: LearnedSearch, rng: Rng) {
    const { calls } = (this.#search = search);
    const count = calls.LOCAL_FEATURES.value as number;
    this.#rng = rng;
    [this.weights, this.#logits, this.#odds, this.#squares] = Array.from({ length: 4 }, () => new Float32Array(count));
    this.#firstSquare = count - TAKEN;
    for (let pattern = 0; pattern <= ARMS_MASK; pattern++) {
      const features = new Int32Array(calls.memory.buffer, calls.featuresOfPattern(pattern), 4);
      this.#shapeOf[pattern] = features[0];
      if (!this.#shapes.has(features[0]) && !isBarred(pattern)) this.#shapes.set(features[0], [...features]);
    }
  }

  /** Plays so many games on each board, and takes one step of AdaGrad. */
  step(boards: readonly (readonly [rules: Partial<TrigonyRules>, games: number])[]): void {
    const { weights } = this;
    const all = [
      ...this.#shapes.values(),
      ...Array.from({ length: TAKEN }, (_, square) => [this.#firstSquare + square]),
    ];
    for (const features of all) {
      this.#logits[features[0]] = features.reduce((sum, feature) => sum + weights[feature], 0);
      this.#odds[features[0]] = Math.exp(this.#logits[features[0]]);
    }
    const [credit, gradient] = [new Float64Array(weights.length), new Float64Array(weights.length)];
    for (const [rules, games] of boards) this.#play(newState('trigony', rules), games, credit);
    for (const features of all) for (const feature of features) gradient[feature] += credit[features[0]];
    gradient.forEach((slope, feature) => {
      this.#squares[feature] += slope * slope;
      weights[feature] += (RATE * slope) / Math.sqrt(this.#squares[feature] + 1e6);
    });
  }

  #play(empty: TrigonyState, games: number, credit: Float64Array): void {
    const { calls } = this.#search;
    const [rng, shapeOf, odds, logits, firstSquare] = [
      this.#rng,
      this.#shapeOf,
      this.#odds,
      this.#logits,
      this.#firstSquare,
    ];
    const { areaCount, rules } = empty;
    const [row, stride] = [calls.ROW.value as number, 3 * (calls.WATCHERS.value as number)];
    this.#search.setPosition(empty, empty.owners(), 0);
    const watching = new Int32Array(calls.memory.buffer, calls.WATCHING.value as number, stride * areaCount);
    const start = new Int32Array(calls.memory.buffer, calls.START_PATTERNS.value as number, row * rules.players);
    const oddsOf = (pattern: number): number =>
      pattern >> ARMS_BITS >= TAKEN
        ? 0
        : odds[shapeOf[pattern & ARMS_MASK]] * odds[firstSquare + (pattern >> ARMS_BITS)];
    const logitOf = (pattern: number): number =>
      logits[shapeOf[pattern & ARMS_MASK]] + logits[firstSquare + (pattern >> ARMS_BITS)];
    const startChances = Float32Array.from(start, oddsOf);
    const [patterns, chances, sums] = [start.slice(), startChances.slice(), new Float64Array(areaCount)];
    const board = JSON.stringify(rules);
    const plies = areaCount * rules.players;
    if (!this.#trends.has(board)) this.#trends.set(board, [new Float64Array(plies), new Float64Array(plies).fill(1)]);
    const [products, squares] = this.#trends.get(board) as Float64Array[];
    const unit = (POINTS_PER_NAT * areaCount) / rules.players;
    const draw = (): number => {
      const point = rng.float() * sums[areaCount - 1];
      let area = 0;
      for (let step = 1 << (31 - Math.clz32(areaCount)); step > 0; step >>= 1)
        if (area + step < areaCount && sums[area + step - 1] <= point) area += step;
      return area;
    };

    for (let game = 0; game < games; game++) {
      const state = empty.clone();
      const turns: { ply: number; lead: number; played: number; other: number }[] = [];
      patterns.set(start);
      chances.set(startChances);
      while (!state.isOver()) {
        const { turn, ply } = state;
        for (let area = 0, sum = 0; area < areaCount; area++) sums[area] = sum += chances[turn * row + area];
        if (sums[areaCount - 1] === 0) {
          state.play(state.passMove);
          continue;
        }
        const move = draw();
        turns.push({
          ply,
          lead: leadOf(state, turn),
          played: patterns[turn * row + move],
          other: patterns[turn * row + draw()],
        });
        state.play(move);
        for (let seat = 0; seat < rules.players; seat++) {
          for (let entry = stride * move; entry < stride * (move + 1); entry += 3) {
            const place = seat * row + watching[entry];
            chances[place] = oddsOf((patterns[place] += watching[entry + (seat === turn ? 1 : 2)]));
          }
        }
      }
      for (const { ply, lead, played, other } of turns) {
        const final = leadOf(state, ply % rules.players);
        const surprise =
          (final - (lead * products[ply]) / squares[ply]) / unit - (logitOf(played) - logitOf(other)) / 2;
        products[ply] += 0.001 * (lead * final - products[ply]);
        squares[ply] += 0.001 * (lead * lead + 1 - squares[ply]);
        credit[shapeOf[played & ARMS_MASK]] += surprise;
        credit[firstSquare + (played >> ARMS_BITS)] += surprise;
        credit[shapeOf[other & ARMS_MASK]] -= surprise;
        credit[firstSquare + (other >> ARMS_BITS)] -= surprise;
      }
    }
  }
}
