import { columnName } from './geometry.ts';

/** Draws each square with its diagonals, and each area as its owner's seat, or a dot when free. */
export function trigonyText(width: number, height: number, owners: readonly number[]): string {
  const columns = Array.from({ length: width }, (_, column) => column);
  const border = `   +${'-----+'.repeat(width)}`;
  const lines = [`   ${columns.map((column) => `   ${columnName(column)}  `).join('')}`.trimEnd(), border];
  for (let row = 0; row < height; row++) {
    const line = (margin: string, draw: (marks: string[]) => string): string => {
      const squares = columns.map((column) => {
        const first = 4 * (row * width + column);
        return draw(owners.slice(first, first + 4).map((owner) => (owner < 0 ? '.' : `${owner}`)));
      });
      return `${margin.padStart(2)} |${squares.join('|')}|`;
    };
    lines.push(
      line('', ([north]) => `\\ ${north} /`),
      line(`${row + 1}`, ([, east, , west]) => `${west} X ${east}`),
      line('', ([, , south]) => `/ ${south} \\`),
      border,
    );
  }
  return lines.join('\n');
}
