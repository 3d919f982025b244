// Reads what `arena export` writes as CSV, also after a spreadsheet has saved it.
import { InputError, messageOf } from '../base/errors.ts';
import { readNumber } from '../base/numerals.ts';
import { plainKey } from '../files/schema.ts';
import { splitMoves } from '../games/index.ts';
import { parseLimits } from '../match/limits.ts';
import { OTHER_COLUMNS } from './extra.ts';

type Row = Readonly<Record<string, string | undefined>>;

/** Such as "1,234", which has a thousands separator in one country and a decimal one in another. */
const THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Spreadsheets that write decimal commas also separate cells with semicolons, so a point is in doubt only there. */
function numberIn(row: Row, column: string, delimiter: string): number | undefined {
  const text = row[column];
  if (text === undefined) return undefined;
  if (THOUSANDS.test(text) && (text.includes(',') || delimiter === ';')) {
    const [whole, fraction] = [text.replace(/[.,]/, ''), `${text}0`];
    throw new InputError(`"${column}" is "${text}", which can be read in two ways. Write ${whole} or ${fraction}.`);
  }
  const value = readNumber(text.replace(',', '.').replace('−', '-').replace(/½$/, '.5'));
  if (Number.isNaN(value)) throw new InputError(`"${column}" must be a number, not "${row[column]}".`);
  return value;
}

function detailsIn({ details = '{}' }: Row): object {
  try {
    return JSON.parse(details) as object;
  } catch (error) {
    throw new InputError(`"details" must be JSON, as it was exported. ${messageOf(error)}`);
  }
}

/** A table may have columns for more seats than a game has. Those are empty throughout. */
function seatsIn(row: Row): string[] {
  const taken = Object.keys(row).flatMap(
    (column) => (row[column] && /^(?:bot|score|rank)(\d\d?)$/.exec(column)?.[1]) || [],
  );
  return Array.from({ length: 1 + Math.max(1, ...taken.map(Number)) }, (_, seat) => {
    const label = row[`bot${seat}`];
    if (label === undefined) throw new InputError(`"bot${seat}" is empty, and must name the bot in that seat.`);
    return label;
  });
}

/** An empty cell in front of only the header, or of only a row, puts every value under the wrong name. */
function checkAligned(columns: readonly string[], cells: readonly string[]): void {
  const isShifted = (one: readonly string[], other: readonly string[]): boolean =>
    one[0] === '' && other[0] !== '' && one.findLastIndex((cell) => cell !== '') >= other.length;
  const [inHeader, inRow] = [isShifted(columns, cells), isShifted(cells, columns)];
  if (!inHeader && !inRow) return;
  throw new InputError(
    `This row has ${cells.length} cells for ${columns.length} columns. Remove the empty cell at the start of ${inRow ? 'this' : 'the first'} row.`,
  );
}

function recordOf(row: Row, delimiter: string): object {
  const seats = seatsIn(row);
  const bySeat = (column: string): unknown[] | undefined => {
    const values = seats.map((_, seat) => numberIn(row, column + seat, delimiter));
    if (!values.includes(undefined)) return values;
    if (values.every((value) => value === undefined)) return undefined;
    throw new InputError(`"${column}${values.indexOf(undefined)}" is empty, though another seat has a ${column}.`);
  };
  const moves = splitMoves(row.moves ?? '');
  // Without details, a forfeit's ply is known only where it ended the game.
  const forfeits = seats.flatMap((_, seat) => {
    const reason = row[`forfeit${seat}`]?.toLowerCase();
    return reason === undefined ? [] : [{ seat, reason, ply: moves.length }];
  });
  const isWhole = row.details !== undefined || forfeits.length === 0 || seats.length === 2;
  const rules = row.rules?.split(/\s+/).map((pair) => [pair.split('=')[0], readNumber(pair.split('=')[1] ?? '')]);
  return {
    ...Object.fromEntries(['id', 'run', 'index', 'round'].map((column) => [column, numberIn(row, column, delimiter)])),
    game: row.game,
    rules: rules && (Object.fromEntries(rules) as object),
    limits: parseLimits(row.limits ?? ''),
    seats,
    scores: bySeat('score'),
    ranks: bySeat('rank'),
    openingPlies: numberIn(row, 'openingplies', delimiter),
    moves: isWhole && moves.length + forfeits.length > 0 ? moves : undefined,
    forfeits,
    ...detailsIn(row),
  };
}

const KNOWN_COLUMN =
  /^(?:|id|run|index|round|game|rules|limits|openingplies|moves|details|(?:bot|score|rank|forfeit)\d\d?)$/;

/** Whether a column of this name is part of the record. Any other is kept as it is. */
export function isKnownColumn(name: string): boolean {
  return KNOWN_COLUMN.test(plainKey(name));
}

/** The result takes each row that is not empty, and gives its record, or none for the header. */
export function csvRecordReader(): (cells: readonly string[], delimiter: string) => object | undefined {
  let columns: string[] | undefined;
  let others: [at: number, name: string][] = [];
  return (cells, delimiter) => {
    if (columns) {
      checkAligned(columns, cells);
      const row = Object.fromEntries(columns.map((column, at) => [column, cells.at(at) || undefined]));
      const extra = others.filter(([at]) => cells.at(at)).map(([at, name]) => [name, cells[at]]);
      return { ...recordOf(row, delimiter), [OTHER_COLUMNS]: extra };
    }
    const names = (columns = cells.map(plainKey));
    others = [...cells.entries()].filter(([, name]) => !isKnownColumn(name));
    const missing = ['bot0', 'bot1'].find((column) => !names.includes(column));
    if (missing)
      throw new InputError(`The first row must name the columns, as "arena export" does, and has no "${missing}".`);
    return undefined;
  };
}
