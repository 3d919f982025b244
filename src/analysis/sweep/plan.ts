// The order of a sweep's blocks, and where each waits until its last predecessor has read it.
import { duelGeometry, type Move } from '../../sdk/index.ts';
import {
  bandsIn,
  countStates,
  imageOf,
  indexIn,
  layoutOf,
  legalOn,
  linesOf,
  offsetIn,
  statesAt,
  successorsAt,
  type Layout,
  type Line,
} from '../engines.ts';

/** A slot is used again only so many blocks after its last reader, so that as many threads need not wait. */
export const LAG = 16;
/** With more blocks, a smaller share of them must be held at once, but each has more successors to read. */
const USUAL_BLOCKS = 8192;
const LEAST_BLOCK_BYTES = 1 << 19;

type Symmetry = readonly Move[];

/** By band, its bit in a key. */
const BITS = duelGeometry.bands.map((_, band) => 2 ** band);

function imageOfKey(key: number, images: Symmetry): number {
  let image = 0;
  for (let band = BITS.length - 1, rest = key; rest > 0; band--) {
    if (rest < BITS[band]) continue;
    rest -= BITS[band];
    image += BITS[images[band]];
  }
  return image;
}

/**
 * Short lines come first: each of their moves takes one band away, so that few blocks are needed for long. A line
 * goes with its images, so that the image of a block is a block.
 */
function outerLinesOf(lines: readonly Line[], symmetries: readonly Symmetry[], mostBlockBytes: number): Line[] {
  const { direction } = layoutOf(lines);
  const costOf = (line: Line): number =>
    Number(line.direction === direction && symmetries.length === 1) + 2 ** bandsIn([line]) / line.states.length;
  const outer = new Set<Line>();
  for (const line of lines
    .filter(({ states }) => states.length > 1)
    .sort((one, other) => costOf(one) - costOf(other))) {
    if (layoutOf(lines, [...outer]).blockBytes <= mostBlockBytes) break;
    const images = symmetries.map((each) => imageOf(line, line.mask, each));
    for (const other of lines) if (images.some((image) => legalOn(other, image) !== 0)) outer.add(other);
  }
  return [...outer];
}

/** For each index of `lines`, the sum of what `placeOf` makes of its lines' images. */
function imageTable(lines: readonly Line[], images: Symmetry, placeOf: (key: number) => number): Int32Array {
  let table = Int32Array.of(0);
  for (const line of lines) {
    const lower = table;
    table = new Int32Array(lower.length * line.states.length);
    line.states.forEach(({ legal }, digit) => {
      const place = placeOf(imageOf(line, legal, images));
      table.set(
        lower.map((sum) => sum + place),
        digit * lower.length,
      );
    });
  }
  return table;
}

/** A position always gets the same plan, so each thread and each resumed sweep can work it out anew. */
export class Plan {
  readonly lines: readonly Line[];
  readonly symmetries: readonly Symmetry[];
  readonly layout: Layout;
  /** The blocks to value, the position's own last. Of blocks that are images of each other it has one. */
  readonly order: Int32Array;
  /** By block: the place in the `order` of it or its image, and the symmetry that leads there. */
  readonly rankOf: Int32Array;
  readonly symmetryOf: Uint8Array;
  /** By rank. */
  readonly slotOf: Int32Array;
  slots = 0;

  constructor(key: number, blockBytes?: number) {
    const lines = (this.lines = linesOf(key));
    this.symmetries = duelGeometry.symmetries.filter((images) => imageOfKey(key, images) === key);
    const usual = Math.max(LEAST_BLOCK_BYTES, Math.min(2 ** 28, countStates(lines) / USUAL_BLOCKS));
    const outer = outerLinesOf(lines, this.symmetries, blockBytes ?? usual);
    this.layout = layoutOf(lines, outer);
    const images = this.symmetries.map((each) => imageTable(outer, each, (image) => indexIn(outer, image)));
    this.symmetryOf = Uint8Array.from(images[0], (block) => {
      const candidates = images.map((table) => table[block]);
      return candidates.indexOf(Math.min(...candidates));
    });
    const chosen = images[0].filter((block) => this.symmetryOf[block] === 0);
    const bands = new Map(
      Array.from(chosen, (block) => [block, statesAt(outer, block).reduce((sum, state) => sum + state.bands, 0)]),
    );
    this.order = chosen.sort((one, other) => bands.get(one)! - bands.get(other)! || one - other);
    const ranks = new Int32Array(images[0].length);
    this.order.forEach((block, rank) => (ranks[block] = rank));
    this.rankOf = images[0].map((block) => ranks[images[this.symmetryOf[block]][block]]);
    this.slotOf = this.#assignSlots();
  }

  /** The positions that it values, without those that are only images. */
  get states(): number {
    return (this.order.length * countStates(this.lines)) / countStates(this.layout.outer);
  }

  successorsOf(rank: number): number[] {
    return successorsAt(this.layout.outer, this.order[rank]);
  }

  /** Of a position that can follow the plan's own. */
  placeOf(key: number): { rank: number; offset: number } {
    const block = indexIn(this.layout.outer, key);
    const image = imageOfKey(key, this.symmetries[this.symmetryOf[block]]);
    return { rank: this.rankOf[block], offset: offsetIn(this.layout, image) };
  }

  /** Where a symmetry takes the 16 lanes, the rows and the slices of a block, as offsets that add up. */
  offsetsUnder(symmetry: number): Int32Array {
    const { lanes, rows, slices } = this.layout;
    const [ofLanes, ...others] = [lanes, rows, slices].map((lines) =>
      imageTable(lines, this.symmetries[symmetry], (image) => offsetIn(this.layout, image)),
    );
    const offsets = new Int32Array(16 + others[0].length + others[1].length);
    offsets.set(ofLanes);
    offsets.set(others[0], 16);
    offsets.set(others[1], 16 + others[0].length);
    return offsets;
  }

  /** The lowest free slot is taken, since the low ones lie in memory. */
  #assignSlots(): Int32Array {
    const count = this.order.length;
    const lastReader = new Int32Array(count);
    for (let rank = 0; rank < count; rank++)
      for (const block of this.successorsOf(rank)) lastReader[this.rankOf[block]] = rank;
    const [slotOf, isTaken] = [new Int32Array(count), new Uint8Array(count)];
    for (let rank = 0, lowest = 0; rank < count; rank++) {
      for (const block of rank < LAG ? [] : this.successorsOf(rank - LAG)) {
        const read = this.rankOf[block];
        if (lastReader[read] !== rank - LAG) continue;
        isTaken[slotOf[read]] = 0;
        lowest = Math.min(lowest, slotOf[read]);
      }
      slotOf[rank] = lowest = isTaken.indexOf(0, lowest);
      isTaken[lowest] = 1;
      this.slots = Math.max(this.slots, lowest + 1);
    }
    return slotOf;
  }
}
