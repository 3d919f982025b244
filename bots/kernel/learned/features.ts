// What one seat sees of a layer, as the network's nodes. Sizes and points are in units of a layer's size.
import { Span } from '../memory';
import { areas, Cells, flood, isFree, link, lone, MARKS, MOST_AREAS, seats, STACK } from '../trigony/board';
import { areasOf, LAYER_SIZES } from './layers';
import { NEIGHBOURS, NO_NODE, nodeAt, runNetwork } from './network';

const enum Feature {
  Contested,
  /** What the area would bring its owner if all grew at one pace, and the seat won every tie. */
  OwnHope,
  /** The same if it lost every tie. */
  OwnFear,
  OwnChains,
  OwnJoin,
  RivalHope,
  OwnOpposite,
  RivalOpposite,
  RivalFear,
  RivalChains,
  RivalJoin,
  OwnOption,
  RivalOptions,
  OwnNeighbours,
  RivalNeighbours,
  Walls,
  OwnNearness,
  RivalNearness,
  Ahead,
  Behind,
  Region,
  Open,
  Crowd,
  Smallness,
}

/** The same places of a node, after the network has run. */
export const enum Output {
  Logit,
  /** The points that the area will bring the seat, if it is to move. Three more follow, for waiting 1, 2 or more turns. */
  OwnGain,
  /** With two seats. */
  RivalGain = 5,
  /** The chance to end up with this area and the one opposite in its square. */
  OwnPair,
  RivalPair,
}
export const MOST_WAIT = 3;

const FAR = 64;
type Numbers = Span<u16, i32>;

export let nodeCount = 0;
export const NODE_AREAS = changetype<Numbers>(memory.data(2 * MOST_AREAS, 16));
/** By the first node of a region. */
export const REGION_ENDS = changetype<Numbers>(memory.data(2 * MOST_AREAS, 16));
/** By area: `NO_NODE` unless it is in play. */
export const NODE_OF = changetype<Numbers>(memory.data(2 * (MOST_AREAS + 1), 16));
/** By area: its owner plus one, also where only one seat can ever take it. */
export const HOLDERS = changetype<Span<u8, i32>>(memory.data(MOST_AREAS + 1));
/** The points of the layer's chains as they are. */
export let ownPoints: f32 = 0;
export let rivalPoints: f32 = 0;

const CHAINS = changetype<Numbers>(memory.data(2 * (MOST_AREAS + 1), 16));
const CHAIN_SIZES = changetype<Numbers>(memory.data(2 * (MOST_AREAS + 1), 16));
const OWN_DISTANCES = changetype<Numbers>(memory.data(2 * (MOST_AREAS + 1), 16));
const RIVAL_DISTANCES = changetype<Numbers>(memory.data(2 * (MOST_AREAS + 1), 16));
const NEAREST = changetype<Span<u8, i32>>(memory.data(MOST_AREAS + 1));

@inline
export function pointsPerUnit(): f32 {
  return <f32>(areas >> 2);
}

export function clearNodes(): void {
  nodeCount = 0;
}

function listNodes(cells: Cells, list: Numbers, size: i32): void {
  MARKS[areas] = HOLDERS[areas] = 0;
  NODE_OF[areas] = NO_NODE;
  for (let index = 0; index < size; index++) {
    const area = list[index];
    MARKS[area] = <i32>isFree(cells[area]);
    HOLDERS[area] = cells[area] >> 8;
    NODE_OF[area] = NO_NODE;
  }
  for (let index = 0; index < size; index++) {
    if (MARKS[list[index]] == 0) continue;
    const options = cells[list[index]];
    const count = flood(list[index]);
    let differences = popcnt(options) ^ 1;
    for (let found = 0; found < count; found++) differences |= cells[STACK[found]] ^ options;
    if (differences == 0) {
      for (let found = 0; found < count; found++) HOLDERS[STACK[found]] = ctz(options) + 1;
      continue;
    }
    REGION_ENDS[nodeCount] = nodeCount + count;
    for (let found = 0; found < count; found++) {
      NODE_OF[STACK[found]] = nodeCount;
      NODE_AREAS[nodeCount++] = STACK[found];
    }
  }
}

function findChains(list: Numbers, size: i32, seat: i32): void {
  ownPoints = rivalPoints = 0;
  for (let index = 0; index < size; index++) {
    MARKS[list[index]] = HOLDERS[list[index]];
    CHAIN_SIZES[list[index]] = 0;
  }
  for (let index = 0; index < size; index++) {
    const start = list[index];
    if (MARKS[start] == 0) continue;
    const count = flood(start);
    for (let found = 0; found < count; found++) {
      CHAINS[STACK[found]] = start;
      CHAIN_SIZES[STACK[found]] = count;
    }
    const points = <f32>(count == 1 ? lone : count * count);
    if (HOLDERS[start] == seat + 1) ownPoints += points;
    else rivalPoints += points;
  }
}

/** How many moves the `seekers` need to reach each node. `NEAREST` gets the seat that does so, plus one. */
function measure(cells: Cells, first: i32, seekers: i32, distances: Numbers): void {
  let count = 0;
  distances[NO_NODE] = 0;
  for (let node = first; node < nodeCount; node++) {
    const options = cells[NODE_AREAS[node]] & seekers;
    distances[node] = select<i32>(1, FAR, options != 0);
    NEAREST[node] = select<i32>(ctz(options) + 1, 0, options != 0);
    STACK[count] = node;
    count += <i32>(options != 0);
  }
  for (let next = 0; next < count; next++) {
    const from = STACK[next];
    const distance = distances[from] + 1;
    for (let slot = 0; slot < 3; slot++) {
      const node = NEIGHBOURS[4 * from + slot];
      const isNearer = distance < distances[node];
      STACK[count] = node;
      count += <i32>isNearer;
      NEAREST[node] = select<i32>(NEAREST[from], NEAREST[node], isNearer);
      distances[node] = min(distance, distances[node]);
    }
  }
}

/** Gives each node to the nearest seat, and shares what each chain then gains among its new areas. */
function grow(list: Numbers, size: i32, first: i32, seat: i32, headStart: i32, own: Feature, rival: Feature): void {
  for (let index = 0; index < size; index++) MARKS[list[index]] = HOLDERS[list[index]];
  for (let node = first; node < nodeCount; node++) {
    const isOwn = <i32>(OWN_DISTANCES[node] < RIVAL_DISTANCES[node] + headStart) & <i32>(OWN_DISTANCES[node] < FAR);
    MARKS[NODE_AREAS[node]] = select<i32>(seat + 1, NEAREST[node], isOwn);
  }
  for (let node = first; node < nodeCount; node++) {
    const owner = MARKS[NODE_AREAS[node]];
    if (owner == 0) continue;
    const count = flood(NODE_AREAS[node]);
    let gain = count * count;
    let added = 0;
    for (let found = 0; found < count; found++) {
      gain -= CHAIN_SIZES[STACK[found]];
      added += <i32>(CHAIN_SIZES[STACK[found]] == 0);
    }
    const share = <f32>gain / (<f32>added * pointsPerUnit());
    for (let found = 0; found < count; found++) {
      if (NODE_OF[STACK[found]] != NO_NODE) nodeAt(NODE_OF[STACK[found]])[owner == seat + 1 ? own : rival] = share;
    }
  }
}

function describeNeighbours(area: i32, seat: i32, node: Span<f32>): void {
  const unit: f32 = 1 / pointsPerUnit();
  for (let slot = 0; slot < 3; slot++) {
    const neighbour = link(area, slot);
    if (neighbour == areas) node[Feature.Walls] += 0.5;
    const holder = HOLDERS[neighbour];
    if (holder == 0) continue;
    const isOwn = holder == seat + 1;
    node[isOwn ? Feature.OwnNeighbours : Feature.RivalNeighbours] += 0.5;
    if (slot == 0) node[isOwn ? Feature.OwnOpposite : Feature.RivalOpposite] = 1;
    let joined = 0;
    let isNew = true;
    for (let earlier = 0; earlier < slot; earlier++) {
      const other = link(area, earlier);
      if (HOLDERS[other] != holder) continue;
      if (CHAINS[other] == CHAINS[neighbour]) isNew = false;
      else if (earlier == 0 || HOLDERS[link(area, 0)] != holder || CHAINS[link(area, 0)] != CHAINS[other]) joined += CHAIN_SIZES[other];
    }
    if (!isNew) continue;
    const size = <f32>CHAIN_SIZES[neighbour] * unit;
    node[isOwn ? Feature.OwnChains : Feature.RivalChains] += 2 * size;
    node[isOwn ? Feature.OwnJoin : Feature.RivalJoin] += size * <f32>joined;
  }
}

/** Adds the layer's areas in play to the nodes, and runs the network on them. */
export function viewLayer(cells: Cells, layer: i32, seat: i32, keepsRounds: bool): void {
  const list = areasOf(layer);
  const size = LAYER_SIZES[layer];
  const first = nodeCount;
  listNodes(cells, list, size);
  findChains(list, size, seat);
  for (let node = first; node < nodeCount; node++) {
    for (let slot = 0; slot < 3; slot++) NEIGHBOURS[4 * node + slot] = NODE_OF[link(NODE_AREAS[node], slot)];
  }
  const rivals = 255 ^ (1 << seat);
  measure(cells, first, 1 << seat, OWN_DISTANCES);
  measure(cells, first, rivals, RIVAL_DISTANCES);
  memory.fill(changetype<usize>(nodeAt(first)), 0, changetype<usize>(nodeAt(nodeCount)) - changetype<usize>(nodeAt(first)));
  grow(list, size, first, seat, 1, Feature.OwnHope, Feature.RivalFear);
  grow(list, size, first, seat, 0, Feature.OwnFear, Feature.RivalHope);

  const unit: f32 = 1 / pointsPerUnit();
  for (let start = first; start < nodeCount; start = REGION_ENDS[start]) {
    for (let index = start; index < REGION_ENDS[start]; index++) {
      const node = nodeAt(index);
      const own = OWN_DISTANCES[index];
      const rival = RIVAL_DISTANCES[index];
      describeNeighbours(NODE_AREAS[index], seat, node);
      node[Feature.Contested] = <f32>(own + rival == 2);
      node[Feature.OwnOption] = <f32>(own == 1);
      node[Feature.RivalOptions] = sqrt(<f32>popcnt(cells[NODE_AREAS[index]] & rivals));
      node[Feature.OwnNearness] = 2 / <f32>(own + 1);
      node[Feature.RivalNearness] = 2 / <f32>(rival + 1);
      node[Feature.Ahead] = <f32>max(0, min(4, rival - own)) / 4;
      node[Feature.Behind] = <f32>max(0, min(4, own - rival)) / 4;
      node[Feature.Region] = <f32>(REGION_ENDS[start] - start) * unit;
      node[Feature.Open] = <f32>(nodeCount - first) * unit;
      node[Feature.Crowd] = 2 - 4 / <f32>seats;
      node[Feature.Smallness] = min<f32>(2, 16 * unit);
    }
    runNetwork(start, REGION_ENDS[start], keepsRounds);
  }
}
