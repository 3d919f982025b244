// Triangle Duel as shops and hobby programs vary it. With its defaults it is the built-in game, move for move.
import { defineGame, type Place, type Shape } from 'triangle-arena';

interface Shaped {
  readonly posts: readonly number[];
  readonly edges: readonly number[];
}

interface Band extends Shaped {
  readonly name: string;
  /** The triangles that it may close. */
  readonly triangles: readonly number[];
  /** The bands that share an edge with it, and those that share a post. */
  readonly overlapping: readonly number[];
  readonly touching: readonly number[];
}

/** All that follows from the rules alone. It is worked out once, and is no part of a position. */
interface Board {
  readonly places: readonly Place[];
  readonly bands: readonly Band[];
  readonly triangles: readonly Shaped[];
  readonly symmetries: readonly number[][];
}

/** Right, down and left, down and right. `x` counts half edges, and `y` rows. */
const STEPS = [
  [2, 0],
  [-1, 1],
  [1, 1],
];
const count = (length: number): number[] => [...Array(length).keys()];

/** The places in `shapes` of those that share a post or an edge with `shape`. */
function sharing(part: keyof Shaped, shape: Shaped, shapes: readonly Shaped[]): number[] {
  return count(shapes.length).filter((other) => shapes[other][part].some((each) => shape[part].includes(each)));
}

function buildBoard(side: number, length: number): Board {
  const posts = count(2 * side - 1).flatMap((row) => {
    const y = row - side + 1;
    const across = 2 * side - 1 - Math.abs(y);
    return count(across).map((column) => ({
      name: `${'abcdefghijklmno'[row]}${column + 1}`,
      x: 2 * column - across + 1,
      y,
    }));
  });
  const postAt = (x: number, y: number): number => posts.findIndex((post) => post.x === x && post.y === y);
  const step = (post: number, direction: number, steps = 1): number =>
    postAt(posts[post].x + steps * STEPS[direction][0], posts[post].y + steps * STEPS[direction][1]);
  // An edge is known by its first post and its direction.
  const edge = (post: number, direction: number): number => 3 * post + direction;

  const lines = count(3).flatMap((direction) => {
    const lineOf = (post: number): number =>
      direction === 0 ? posts[post].y : posts[post].x - posts[post].y * STEPS[direction][0];
    return count(posts.length)
      .toSorted((one, other) => lineOf(one) - lineOf(other))
      .map((first) => count(length).map((steps) => step(first, direction, steps)))
      .filter((covered) => !covered.includes(-1))
      .map((covered) => ({
        name: `${posts[covered[0]].name}-${posts[covered[length - 1]].name}`,
        posts: covered,
        edges: covered.slice(0, -1).map((post) => edge(post, direction)),
      }));
  });
  const triangles = count(posts.length)
    .flatMap((post) => {
      const [right, belowLeft, belowRight] = count(3).map((direction) => step(post, direction));
      return [
        { posts: [post, belowLeft, belowRight], edges: [edge(post, 1), edge(post, 2), edge(belowLeft, 0)] },
        { posts: [post, right, belowRight], edges: [edge(post, 0), edge(post, 2), edge(right, 1)] },
      ];
    })
    .filter((triangle) => !triangle.posts.includes(-1));
  const bands = lines.map((line) => ({
    name: line.name,
    posts: line.posts,
    edges: line.edges,
    triangles: sharing('edges', line, triangles),
    overlapping: sharing('edges', line, lines),
    touching: sharing('posts', line, lines),
  }));
  const symmetries = count(12).map((symmetry) => {
    const images = posts.map(({ x, y }) => {
      if (symmetry >= 6) x = -x;
      for (let sixth = 0; sixth < symmetry % 6; sixth++) [x, y] = [(x - 3 * y) / 2, (x + y) / 2];
      return postAt(x, y);
    });
    return bands.map((band) =>
      bands.findIndex((image) => band.posts.every((post) => image.posts.includes(images[post]))),
    );
  });
  return { places: posts.map(({ x, y }) => [x / 2, (y * Math.sqrt(3)) / 2]), bands, triangles, symmetries };
}

const boards = new Map<number, Board>();

function boardOf({ side, band }: { side: number; band: number }): Board {
  const key = 10 * side + band;
  if (!boards.has(key)) boards.set(key, buildBoard(side, band));
  return boards.get(key) as Board;
}

export default defineGame({
  name: 'duel-variants',
  title: 'Duel variants',
  description:
    'Stretch a band over posts in a straight line, by clicking its mark. Each small triangle that it closes is yours.',
  rules: {
    players: { default: 2, min: 2, max: 4 },
    /** Posts along a side of the hexagon. */
    side: { default: 4, min: 3, max: 8 },
    /** Posts under a band. */
    band: { default: 4, min: 2, max: 5 },
    /** With 1, whoever closes a triangle moves again. */
    extraTurn: { default: 0, min: 0, max: 1 },
    /** With 1, each band after the first must share a post with an earlier one. */
    touch: { default: 0, min: 0, max: 1 },
    /** The bands that each player has, or 0 for no limit. A player without any is passed over. */
    stock: { default: 0, min: 0, max: 99 },
  },
  moves: (rules) => boardOf(rules).bands.map(({ name }) => name),
  symmetries: (rules) => boardOf(rules).symmetries,
  // A position keeps what `legal` and `scores` need, so that a move only has to look at what it changes.
  start: (rules) => ({
    drawn: count(3 * boardOf(rules).places.length).fill(0),
    /** The bands that would still draw an edge. */
    open: count(boardOf(rules).bands.length),
    /** Under the rule `touch`, by band, 1 if it shares a post with one that was played. */
    reached: [] as number[],
    owners: count(boardOf(rules).triangles.length).fill(-1),
    scores: count(rules.players).fill(0),
    used: count(rules.players).fill(0),
    turn: 0,
  }),
  turn: ({ turn }) => turn,
  legal({ open, reached, used, turn }, rules) {
    if (rules.stock > 0 && used[turn] === rules.stock) return [];
    return reached.length === 0 ? open : open.filter((move) => reached[move] === 1);
  },
  play(position, move, rules) {
    const { bands, triangles } = boardOf(rules);
    const band = bands[move];
    const drawn = position.drawn.slice();
    for (const edge of band.edges) drawn[edge] = 1;
    const isDrawn = ({ edges }: Shaped): boolean => edges.every((edge) => drawn[edge] === 1);
    // A list that does not change is shared with the position before.
    let { open, reached, owners, scores, turn } = position;
    for (const other of band.overlapping) {
      const at = isDrawn(bands[other]) ? open.indexOf(other) : -1;
      if (at >= 0) open = open.toSpliced(at, 1);
    }
    for (const triangle of band.triangles) {
      if (owners[triangle] >= 0 || !isDrawn(triangles[triangle])) continue;
      owners = owners.with(triangle, turn);
      scores = scores.with(turn, scores[turn] + 1);
    }
    if (rules.touch === 1) {
      reached = reached.length === 0 ? bands.map(() => 0) : reached.slice();
      for (const other of band.touching) reached[other] = 1;
    }
    const used = position.used.with(turn, position.used[turn] + 1);
    if (rules.extraTurn === 0 || scores === position.scores) turn = (turn + 1) % rules.players;
    for (let passed = 0; passed < rules.players && rules.stock > 0 && used[turn] === rules.stock; passed++) {
      turn = (turn + 1) % rules.players;
    }
    return { drawn, open, reached, owners, scores, used, turn };
  },
  scores: ({ scores }) => scores,
  text: ({ owners, used }) =>
    `${owners.filter((owner) => owner < 0).length} triangles are free. Bands used, by seat: ${used.join(', ')}.`,
  draw({ drawn, owners }, rules): Shape[] {
    const { places, bands, triangles } = boardOf(rules);
    const edges = new Map(
      bands.flatMap(({ posts, edges: own }) =>
        own.map((edge, at) => [edge, [places[posts[at]], places[posts[at + 1]]]]),
      ),
    );
    const middleOf = (posts: readonly number[]): Place => {
      const [[x1, y1], [x2, y2]] = [places[posts[0]], places[posts[posts.length - 1]]];
      // Bands of an odd length cross at their middle posts, so their marks move aside.
      const share = 0.5 + ((posts.length % 2) * 0.35) / (posts.length - 1);
      return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
    };
    return [
      ...triangles.map(({ posts }, triangle) => ({
        area: posts.map((post) => places[post]),
        seat: owners[triangle] < 0 ? undefined : owners[triangle],
      })),
      ...[...edges].filter(([edge]) => drawn[edge] === 1).map(([, line]) => ({ line, size: 0.06 })),
      ...places.map((dot) => ({ dot, size: 0.18 })),
      ...bands.map(({ posts }, move) => ({ dot: middleOf(posts), size: 0.3, move })),
    ];
  },
});
