import { deepFreeze } from '../freeze.ts';

/** `x` counts half edges from the centre to the right, `y` rows from the centre down. */
export interface Post {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

export interface Band {
  readonly name: string;
  /** 0 runs right, 1 down and left, 2 down and right. Band `b` has direction `b >> 4`. */
  readonly direction: number;
  /** Its four posts, in reading order. */
  readonly posts: readonly number[];
  /** It covers this edge of its direction and the next two. */
  readonly firstEdge: number;
}

export interface Triangle {
  readonly posts: readonly number[];
  /** Its side in each direction, as an edge of that direction. */
  readonly sides: readonly number[];
}

export interface DuelGeometry {
  /** 37, in reading order. */
  readonly posts: readonly Post[];
  /** By direction, 30 pairs of posts, numbered along each line in turn. */
  readonly edges: readonly (readonly (readonly number[])[])[];
  /** 48, indexed by move. */
  readonly bands: readonly Band[];
  /** 54, in reading order. */
  readonly triangles: readonly Triangle[];
  /** The 12 rotations and reflections, each as the image of every band. The first is the identity. */
  readonly symmetries: readonly (readonly number[])[];
}

const RADIUS = 3;
const STEPS = [
  [2, 0],
  [-1, 1],
  [1, 1],
];

const posts: Post[] = Array.from({ length: 2 * RADIUS + 1 }, (_, row) => {
  const y = row - RADIUS;
  const length = 2 * RADIUS + 1 - Math.abs(y);
  return Array.from({ length }, (__, column) => ({
    name: `${'abcdefg'[row]}${column + 1}`,
    x: 2 * column - (length - 1),
    y,
  }));
}).flat();

function postAt(x: number, y: number): number {
  return posts.findIndex((post) => post.x === x && post.y === y);
}

function step(post: number, direction: number, count = 1): number {
  const [dx, dy] = STEPS[direction];
  return postAt(posts[post].x + count * dx, posts[post].y + count * dy);
}

function edgesOf(direction: number): number[][] {
  const offsetOfLine = (post: number): number =>
    direction === 0 ? posts[post].y : posts[post].x - posts[post].y * STEPS[direction][0];
  const lineStarts = [...posts.keys()].filter((post) => step(post, direction, -1) < 0);
  const edges: number[][] = [];
  for (const start of lineStarts.toSorted((one, other) => offsetOfLine(one) - offsetOfLine(other))) {
    for (let post = start; step(post, direction) >= 0; post = step(post, direction)) {
      edges.push([post, step(post, direction)]);
    }
  }
  return edges;
}

const edges = STEPS.map((_, direction) => edgesOf(direction));

const bands: Band[] = edges.flatMap((ofDirection, direction) =>
  ofDirection.flatMap(([first], firstEdge) => {
    const covered = [0, 1, 2, 3].map((count) => step(first, direction, count));
    if (covered.includes(-1)) return [];
    const name = `${posts[first].name}-${posts[covered[3]].name}`;
    return [{ name, direction, posts: covered, firstEdge }];
  }),
);

// Every triangle hangs from its first post in reading order, as its apex or its top left corner.
const triangles: Triangle[] = posts
  .flatMap((_, post) => [
    [post, step(post, 1), step(post, 2)],
    [post, step(post, 0), step(post, 2)],
  ])
  .filter((corners) => !corners.includes(-1))
  .map((corners) => ({
    posts: corners,
    sides: edges.map((ofDirection) => ofDirection.findIndex((edge) => edge.every((post) => corners.includes(post)))),
  }));

/** The band with these end posts, in either order; -1 when there is none. */
export function bandBetween(one: number, other: number): number {
  const [first, last] = [Math.min(one, other), Math.max(one, other)];
  return bands.findIndex((band) => band.posts[0] === first && band.posts[3] === last);
}

function imageOf(post: number, symmetry: number): number {
  let { x, y } = posts[post];
  if (symmetry >= 6) x = -x;
  for (let sixth = 0; sixth < symmetry % 6; sixth++) [x, y] = [(x - 3 * y) / 2, (x + y) / 2];
  return postAt(x, y);
}

const symmetries = Array.from({ length: 12 }, (_, symmetry) =>
  bands.map((band) => bandBetween(imageOf(band.posts[0], symmetry), imageOf(band.posts[3], symmetry))),
);

export const duelGeometry: DuelGeometry = deepFreeze({ posts, edges, bands, triangles, symmetries });
