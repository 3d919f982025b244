// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
// Text that starts with apostrophes of its own gets one more, so that reading it back is exact.
const FORMULA = /^'*[-=+@\t\r－＝＋＠]/;

export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
