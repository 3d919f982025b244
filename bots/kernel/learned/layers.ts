/*
 * The board falls into four *layers* that no chain leaves: north and south, or east and west, of the squares of one
 * colour of a chessboard. Layers 0 and 1 share their squares, and so do 2 and 3.
 */
import { Span } from '../memory';
import { areas, MOST_AREAS } from '../trigony/board';

export const LAYERS = 4;
const MOST_LAYER = MOST_AREAS / LAYERS;

const LAYER_AREAS = changetype<Span<u16, i32>>(memory.data(2 * MOST_AREAS, 16));
export const LAYER_SIZES = changetype<Span<i32>>(memory.data(4 * LAYERS, 16));
export const LAYER_OF = changetype<Span<u8, i32>>(memory.data(MOST_AREAS));

/** The two areas of a square stand side by side. */
@inline
export function areasOf(layer: i32): Span<u16, i32> {
  return LAYER_AREAS.from(MOST_LAYER * layer);
}

export function defineLayers(width: i32): void {
  for (let layer = 0; layer < LAYERS; layer++) LAYER_SIZES[layer] = 0;
  for (let area = 0; area < areas; area++) {
    const square = area >> 2;
    const layer = 2 * (((square % width) + square / width) & 1) + (area & 1);
    LAYER_OF[area] = layer;
    areasOf(layer)[LAYER_SIZES[layer]] = area;
    LAYER_SIZES[layer] += 1;
  }
}
