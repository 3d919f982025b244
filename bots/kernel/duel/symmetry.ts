import { Span } from '../memory';
import { BANDS, Board, stroke, undrawnEdges } from './board';

const SYMMETRIES = 12;
/** The host writes here the image of every band under each symmetry. */
export const BAND_IMAGES = changetype<Span<u8, i32>>(memory.data(SYMMETRIES * BANDS));

/** Turns and flips the board into the one that stands for all its images. */
export function standardize(board: Board): void {
  let least = u64.MAX_VALUE;
  for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
    let image: u64 = 0;
    for (let band = 0; band < BANDS; band++) {
      const added = (board.a & stroke(band, 0)) | (board.b & stroke(band, 1)) | (board.c & stroke(band, 2));
      image |= (<u64>(added != 0)) << BAND_IMAGES[symmetry * BANDS + band];
    }
    least = min(least, image);
  }
  board.set(undrawnEdges(least, 0), undrawnEdges(least, 1), undrawnEdges(least, 2), board.coin);
}
