import { duelGeometry } from './geometry.ts';

const { posts, edges, triangles } = duelGeometry;
const COLUMNS_PER_HALF_EDGE = 4;
const LINES_PER_ROW = 3;
const WIDTH = 12 * COLUMNS_PER_HALF_EDGE + 2;

function columnOf(post: number): number {
  return (posts[post].x + 6) * COLUMNS_PER_HALF_EDGE;
}

function lineOf(post: number): number {
  return (posts[post].y + 3) * LINES_PER_ROW;
}

/** Draws posts by name, drawn edges as strokes, and each claimed triangle as its owner's seat. */
export function duelText(edgeMasks: readonly number[], owners: readonly number[]): string {
  const lines = Array.from({ length: 6 * LINES_PER_ROW + 1 }, () => Array<string>(WIDTH).fill(' '));
  const write = (line: number, column: number, text: string): void => {
    lines[line].splice(column, text.length, ...text.split(''));
  };
  edges.forEach((ofDirection, direction) => {
    ofDirection.forEach(([from], edge) => {
      if (((edgeMasks[direction] >> edge) & 1) === 0) return;
      const [line, column] = [lineOf(from), columnOf(from)];
      if (direction === 0) write(line, column + 2, '------');
      for (let down = 1; direction > 0 && down < LINES_PER_ROW; down++) {
        if (direction === 1) write(line + down, column - down, '/');
        else write(line + down, column + 1 + down, '\\');
      }
    });
  });
  triangles.forEach(({ posts: [first, second, last] }, triangle) => {
    if (owners[triangle] < 0) return;
    const pointsDown = lineOf(first) === lineOf(second);
    write(lineOf(first) + (pointsDown ? 1 : 2), columnOf(pointsDown ? last : first), `${owners[triangle]}`);
  });
  posts.forEach(({ name }, post) => write(lineOf(post), columnOf(post), name));
  return lines.map((line) => line.join('').trimEnd()).join('\n');
}
