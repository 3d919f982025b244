/*
 * The board as small integers, one set for each of the three directions:
 * - edges: 30 bits, the drawn edges. A band covers three neighbouring bits.
 * - sides: 54 bits in two halves of 27, the triangles whose side in that direction is drawn.
 *   A triangle is claimed when it is in all three sets.
 * - legal: 16 bits, the bands that would add an edge.
 */
import { duelGeometry } from './geometry.ts';

const { bands, triangles } = duelGeometry;

export const BAND_COUNT = 48;
export const TRIANGLES_PER_HALF = 27;

export const FIRST_EDGE = Uint8Array.from(bands, (band) => band.firstEdge);

function sidesTable(half: number): Int32Array {
  const table = new Int32Array(BAND_COUNT * 8);
  bands.forEach(({ direction, firstEdge }, band) => {
    for (let bit = 0; bit < TRIANGLES_PER_HALF; bit++) {
      const offset = triangles[half * TRIANGLES_PER_HALF + bit].sides[direction] - firstEdge;
      if (offset < 0 || offset > 2) continue;
      for (let added = 0; added < 8; added++) table[band * 8 + added] |= ((added >> offset) & 1) << bit;
    }
  });
  return table;
}

/** At `band * 8 + added`: the triangles that get a side when the band adds those of its three edges. */
export const SIDES_LOW = sidesTable(0);
export const SIDES_HIGH = sidesTable(1);

// The lines have the same lengths in every direction, so the first 16 bands serve for all three.
const BANDS_STARTING_AT = new Uint16Array(3 * 1024);
for (let band = 0; band < 16; band++) {
  const third = Math.floor(FIRST_EDGE[band] / 10);
  for (let bits = 0; bits < 1024; bits++) {
    BANDS_STARTING_AT[third * 1024 + bits] |= ((bits >> (FIRST_EDGE[band] % 10)) & 1) << band;
  }
}

/** The bands of one direction that would add an edge to `edges`. */
export function legalBands(edges: number): number {
  const starts = ~(edges & (edges >> 1) & (edges >> 2));
  return (
    BANDS_STARTING_AT[starts & 1023] |
    BANDS_STARTING_AT[1024 + ((starts >> 10) & 1023)] |
    BANDS_STARTING_AT[2048 + ((starts >> 20) & 1023)]
  );
}
