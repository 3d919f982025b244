// How pressing an area is for a seat, from its three neighbours as that seat sees them.
import { Span } from '../memory';
import { Cells, isFree, isWall, link } from './board';

const enum Sight {
  Wall,
  Own,
  Rival,
  /** Free, and nobody has an option on it. */
  Neutral,
  OwnOption,
  RivalOption,
  SharedOption,
}

/** Urgencies are in 16ths. */
export const URGENCY_UNIT: f32 = 16;
/** An area that only its seat can ever reach. */
export const SETTLED = -1000;

const CELL_VALUES = 10 * 256;
const SIGHTS = changetype<Span<u8, i32>>(memory.data(8 * CELL_VALUES));
const URGENCIES = changetype<Span<i16, i32>>(memory.data(2 * 512, 16));

function sightOf(cell: i32, seat: i32): Sight {
  if (isWall(cell)) return Sight.Wall;
  if (!isFree(cell)) return cell >> 8 == seat + 1 ? Sight.Own : Sight.Rival;
  if (cell == 0) return Sight.Neutral;
  if (cell == 1 << seat) return Sight.OwnOption;
  return (cell >> seat) & 1 ? Sight.SharedOption : Sight.RivalOption;
}

for (let index = 0; index < 8 * CELL_VALUES; index++) SIGHTS[index] = sightOf(index % CELL_VALUES, index / CELL_VALUES);

function count(pattern: i32, sight: Sight): i32 {
  return <i32>((pattern & 7) == sight) + <i32>(((pattern >> 3) & 7) == sight) + <i32>(pattern >> 6 == sight);
}

export function tuneUrgency(
  contest: f64,
  expand: f64,
  invade: f64,
  join: f64,
  cut: f64,
  attach: f64,
  guard: f64,
): void {
  for (let pattern = 0; pattern < 512; pattern++) {
    const own = count(pattern, Sight.Own);
    const rivals = count(pattern, Sight.Rival);
    let urgency = expand * count(pattern, Sight.Neutral) + invade * count(pattern, Sight.RivalOption);
    if (own > 0) urgency += attach;
    if (rivals > 0)
      urgency += contest + join * (own - 1) + cut * (rivals - 1) + guard * count(pattern, Sight.OwnOption);
    URGENCIES[pattern] = <i32>(own + count(pattern, Sight.Wall) == 3 ? SETTLED : urgency * URGENCY_UNIT);
  }
}

@inline
export function urgencyOf(cells: Cells, area: i32, seat: i32): i32 {
  const sights = SIGHTS.from(seat * CELL_VALUES);
  return URGENCIES[sights[cells[link(area, 0)]] + 8 * sights[cells[link(area, 1)]] + 64 * sights[cells[link(area, 2)]]];
}
