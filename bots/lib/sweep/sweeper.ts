import { LANE_BANDS, type Layout } from './layout.ts';
import { countStates, statesAt, successorsAt, type Line } from './lines.ts';

/** What bots/kernel/sweep/index.ts exports; each is explained where it is defined. */
interface Exports extends Record<'STATES' | 'RADICES' | 'LANE_SIDES' | 'SHUFFLES' | 'BLOCK_SIDES', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  defineBlock(table: number, rows: number, rowLines: number, lines: number, direction: number): number;
  sweepSlices(block: number, first: number, end: number, isLastBlock: boolean): void;
  absorb(target: number, source: number, bytes: number): void;
  absorbImage(target: number, source: number, images: number, slices: number): void;
}

const PAGE = 0x10000;
const STATE_BYTES = 40;
const MOST_STATES = 11;
const MOST_ROW_BYTES = 96;
const NO_MOVE = 0x80;
/** The byte of a position in which the mover gets nothing more. */
const FINISHED = 64;
/** Short calls let the engine swap in its optimised code, and the caller look at the clock. */
const BYTES_PER_CALL = 1 << 19;

/** How many of the triangles that are left the mover gets with perfect play. */
export const pointsOf = (byte: number): number => FINISHED - byte;

const aligned = (address: number): number => 64 * Math.ceil(address / 64);

/** Values one block at a time, in WebAssembly. */
export class Sweeper {
  readonly calls: Exports;
  #layout!: Layout;
  /** Both are valid until the next `prepare`. */
  block = new Uint8Array();
  spare = new Uint8Array();

  private constructor(calls: Exports) {
    this.calls = calls;
  }

  static async load(wasm: Uint8Array<ArrayBuffer>): Promise<Sweeper> {
    return new Sweeper((await WebAssembly.instantiate(wasm)).instance.exports as unknown as Exports);
  }

  prepare(layout: Layout, spareBytes = 0): void {
    const { memory } = this.calls;
    const { rows, slices, direction, blockBytes } = (this.#layout = layout);
    const block = aligned(PAGE + MOST_ROW_BYTES * countStates(rows));
    const spare = aligned(block + blockBytes);
    memory.grow(Math.max(0, Math.ceil((aligned(spare + spareBytes) - memory.buffer.byteLength) / PAGE)));
    this.block = new Uint8Array(memory.buffer, block, blockBytes);
    this.spare = new Uint8Array(memory.buffer, spare, spareBytes);
    this.#writeLanes();
    const [rowLines, sliceLines] = [rows, slices].map((lines) => lines.filter(({ states }) => states.length > 1));
    this.#writeLines([...rowLines, ...sliceLines]);
    this.calls.defineBlock(PAGE, countStates(rows), rowLines.length, rowLines.length + sliceLines.length, direction);
  }

  /**
   * Values the block of the outer lines' `index`th state. If there are other blocks, each byte must hold its
   * best successor in those, or 0. Returns false if `goesOn`, which hears the share that is done, stopped it.
   */
  sweep(index: number, goesOn: (done: number) => boolean = () => true): boolean {
    const { outer, rows, slices, sliceBytes } = this.#layout;
    const sides = new BigUint64Array(this.calls.memory.buffer, this.calls.BLOCK_SIDES.value as number, 3).fill(0n);
    statesAt(outer, index).forEach((state, at) => (sides[outer[at].direction] |= state.sides));
    for (const { states, direction } of [...rows, ...slices])
      if (states.length === 1) sides[direction] |= states[0].sides;
    const [count, step] = [countStates(slices), Math.ceil(BYTES_PER_CALL / sliceBytes)];
    for (let first = 0; first < count; first += step) {
      if (!goesOn(first / count)) return false;
      const end = Math.min(count, first + step);
      if (outer.length === 0) this.block.fill(0, first * sliceBytes, end * sliceBytes);
      this.calls.sweepSlices(this.block.byteOffset, first, end, index === 0);
    }
    return true;
  }

  #writeLanes(): void {
    const { memory, LANE_SIDES, SHUFFLES } = this.calls;
    const { lanes } = this.#layout;
    const sides = new BigUint64Array(memory.buffer, LANE_SIDES.value as number, 16).fill(0n);
    const firstShuffleOf = (bands: number): number => 8 * bands * (bands - 1);
    const shuffles = new Uint8Array(memory.buffer, SHUFFLES.value as number, firstShuffleOf(LANE_BANDS + 1)).fill(
      NO_MOVE,
    );
    for (let lane = 0; lane < countStates(lanes); lane++) {
      const states = statesAt(lanes, lane);
      const first = firstShuffleOf(states.reduce((sum, { bands }) => sum + bands, 0));
      sides[lane] = states.reduce((all, state) => all | state.sides, 0n);
      successorsAt(lanes, lane).forEach((next, at) => (shuffles[first + 16 * at + lane] = next));
    }
  }

  #writeLines(lines: readonly Line[]): void {
    const { memory, STATES, RADICES } = this.calls;
    const radices = lines.map(({ states }) => states.length);
    new Int32Array(memory.buffer, RADICES.value as number).set(radices);
    let stride = 16;
    lines.forEach(({ direction, states }, line) => {
      states.forEach(({ sides, bands, next }, digit) => {
        const address = (STATES.value as number) + STATE_BYTES * (MOST_STATES * line + digit);
        new BigUint64Array(memory.buffer, address, 1)[0] = sides;
        new Int32Array(memory.buffer, address + 8).set([
          direction,
          bands,
          next.length,
          ...next.map((to) => (digit - to) * stride),
        ]);
      });
      stride *= states.length;
    });
  }
}
