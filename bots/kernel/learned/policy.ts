// The tree's policy. Beside an area's pattern it sees chains, regions and distances, which are too dear for playouts.
import { Span } from '../memory';
import { areas, Cells, isFree, link, listInPlay, maySelect, MOST_AREAS } from '../trigony/board';
import { contactOf, listLocalFeatures, LOCAL_COUNT, LOCAL_FEATURES } from './patterns';

const SIZES = 16;
const FAR = 7;
/** A move is credited with the areas up to this far away that it comes nearest to. */
const REACH = 4;

const REGION = LOCAL_FEATURES;
const OWN_CHAIN = REGION + 4 * SIZES;
const RIVAL_CHAIN = OWN_CHAIN + 4 * SIZES;
const DISTANCES = RIVAL_CHAIN + 4 * SIZES;
const GAIN = DISTANCES + (FAR + 1) * (FAR + 1);
const STAKE = GAIN + 4 * SIZES;
export const POLICY_FEATURES = STAKE + SIZES * SIZES;
export const FEATURE_COUNT = LOCAL_COUNT + 6;

export const MOVES = changetype<Span<i32>>(memory.data(4 * (MOST_AREAS + 4), 16));
/** `FEATURE_COUNT` for each of the `MOVES`. */
export const MOVE_FEATURES = changetype<Span<i32>>(memory.data(4 * FEATURE_COUNT * MOST_AREAS, 16));

type Counts = Span<u16, i32>;
const QUEUE = changetype<Counts>(memory.data(2 * (MOST_AREAS + 4), 16));
/** By area: the first area of its chain or its free region. By that first area: the size. */
const GROUPS = changetype<Counts>(memory.data(2 * (MOST_AREAS + 1), 16));
const GROUP_SIZES = changetype<Counts>(memory.data(2 * (MOST_AREAS + 1), 16));
const OWN_DISTANCES = changetype<Counts>(memory.data(2 * (MOST_AREAS + 1), 16));
const RIVAL_DISTANCES = changetype<Counts>(memory.data(2 * (MOST_AREAS + 1), 16));
const VISITORS = changetype<Counts>(memory.data(2 * (MOST_AREAS + 1), 16));
const UNSEEN = 0xffff;

/** Exact up to 3, then two steps to a doubling. */
@inline
function sizeClass(size: i32): i32 {
  const doublings = 31 - clz(size | 2);
  return size < 4 ? size : min(SIZES - 1, 2 * doublings + ((size >> (doublings - 1)) & 1));
}

function findGroups(cells: Cells): void {
  memory.fill(changetype<usize>(GROUPS), 0xff, 2 * areas);
  GROUPS[areas] = areas;
  GROUP_SIZES[areas] = 0;
  for (let first = 0; first < areas; first++) {
    if (GROUPS[first] != UNSEEN) continue;
    const owner = cells[first] >> 8;
    GROUPS[first] = first;
    QUEUE[0] = first;
    let size = 1;
    for (let next = 0; next < size; next++) {
      for (let slot = 0; slot < 3; slot++) {
        const area = link(QUEUE[next], slot);
        const isNew = <i32>(GROUPS[area] == UNSEEN) & <i32>(cells[area] >> 8 == owner);
        GROUPS[area] = select<i32>(first, GROUPS[area], isNew);
        QUEUE[size] = area;
        size += isNew;
      }
    }
    GROUP_SIZES[first] = size;
  }
}

/** How many moves the seats in `holders` need to reach each free area. Taken areas get 0. */
function measure(cells: Cells, holders: i32, distances: Counts): void {
  let count = 0;
  for (let area = 0; area <= areas; area++) {
    const isOption = <i32>isFree(cells[area]) & <i32>((cells[area] & holders) != 0);
    distances[area] = select<i32>(1, select<i32>(FAR, 0, isFree(cells[area])), isOption);
    QUEUE[count] = area;
    count += isOption;
  }
  for (let next = 0; next < count; next++) {
    const distance = distances[QUEUE[next]] + 1;
    for (let slot = 0; slot < 3; slot++) {
      const area = link(QUEUE[next], slot);
      QUEUE[count] = area;
      count += <i32>(distance < distances[area]);
      distances[area] = min(distance, distances[area]);
    }
  }
}

/** In halves of an area: 2 for being nearer than every rival, and 1 for being as near. */
@inline
function claimOn(own: i32, rival: i32): i32 {
  return <i32>(own < rival) + <i32>(own <= rival);
}

function groundGained(move: i32): i32 {
  let gain = 2 - claimOn(OWN_DISTANCES[move], RIVAL_DISTANCES[move]);
  QUEUE[0] = move;
  VISITORS[move] = move;
  for (let distance = 1, next = 0, count = 1; distance <= REACH; distance++) {
    for (const end = count; next < end; next++) {
      for (let slot = 0; slot < 3; slot++) {
        const area = link(QUEUE[next], slot);
        const isNearer = <i32>(distance < OWN_DISTANCES[area]) & <i32>(VISITORS[area] != move);
        VISITORS[area] = move;
        QUEUE[count] = area;
        count += isNearer;
        gain += isNearer * (claimOn(distance, RIVAL_DISTANCES[area]) - claimOn(OWN_DISTANCES[area], RIVAL_DISTANCES[area]));
      }
    }
  }
  return gain;
}

function listWideFeatures(cells: Cells, move: i32, seat: i32, contact: i32, list: Span<i32>): void {
  let own = 0, rival = 0, seen = -1, seenBefore = -1;
  for (let slot = 0; slot < 3; slot++) {
    const neighbour = link(move, slot);
    const group = GROUPS[neighbour];
    if (group == seen || group == seenBefore || isFree(cells[neighbour])) continue;
    seenBefore = seen;
    seen = group;
    if (cells[neighbour] >> 8 == seat + 1) own += GROUP_SIZES[group];
    else rival += GROUP_SIZES[group];
  }
  const region = sizeClass(GROUP_SIZES[GROUPS[move]]);
  const gain = sizeClass(groundGained(move));
  list[0] = REGION + 4 * region + contact;
  list[1] = OWN_CHAIN + 4 * sizeClass(own) + contact;
  list[2] = RIVAL_CHAIN + 4 * sizeClass(rival) + contact;
  list[3] = DISTANCES + (FAR + 1) * OWN_DISTANCES[move] + RIVAL_DISTANCES[move];
  list[4] = GAIN + 4 * gain + contact;
  list[5] = STAKE + SIZES * region + gain;
}

/** Fills `MOVES` with the seat's areas that are in play, and `MOVE_FEATURES`. Returns their number, or -1 if no seat has any. */
export function listMoves(cells: Cells, patterns: Span<i32>, seat: i32): i32 {
  const inPlay = listInPlay(cells, MOVES);
  if (inPlay == 0) return -1;
  findGroups(cells);
  measure(cells, 1 << seat, OWN_DISTANCES);
  measure(cells, 255 ^ (1 << seat), RIVAL_DISTANCES);
  memory.fill(changetype<usize>(VISITORS), 0xff, 2 * (areas + 1));
  let count = 0;
  for (let index = 0; index < inPlay; index++) {
    const move = MOVES[index];
    if (!maySelect(cells[move], seat)) continue;
    const list = MOVE_FEATURES.from(FEATURE_COUNT * count);
    MOVES[count++] = move;
    listLocalFeatures(patterns[move], list);
    listWideFeatures(cells, move, seat, contactOf(patterns[move]), list.from(LOCAL_COUNT));
  }
  return count;
}
