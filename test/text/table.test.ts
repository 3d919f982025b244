import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inColumns } from '../../src/text/columns.ts';
import { renderTable } from '../../src/text/table.ts';
import { printable, widthOf } from '../../src/text/terminal.ts';

const COLUMNS = [{ title: 'Bot' }, { title: 'Elo', align: 'right' }] as const;

test('printable spells out what would steer a terminal, and keeps the rest', () => {
  expect(printable('a\n\t\x1b[2J\x9b\u202e\u2028\ud800')).toBe('a\\n\\t\\x1b[2J\\x9b\\u202e\\u2028\\ud800');
  expect(printable('Zoë 棋 🤖 C:\\bots')).toBe('Zoë 棋 🤖 C:\\bots');
});

test('a table is aligned and plain', () => {
  expect(
    renderTable(
      COLUMNS,
      [
        ['棋', -5],
        ['greedy', null],
      ],
      'table',
    ),
  ).toBe('Bot     Elo\n------  ---\n棋       -5\ngreedy');
  expect(renderTable(COLUMNS, [], 'table')).toBe('Bot  Elo\n---  ---');
});

test('a table fits 80 columns and loses no text', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', ' ', ':', '棋', '🤖', 'e\u0301', '\x1b', '\n'),
    maxLength: 300,
    size: 'max',
  });
  const property = fc.property(text, (cell) => {
    const lines = renderTable(COLUMNS, [[cell, 1234]], 'table').split('\n');
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(80);
    expect(
      lines
        .slice(2)
        .join('')
        .replace(/1234| /g, ''),
    ).toBe(printable(cell).replaceAll(' ', ''));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a cell is never cut, and what looks like a colour code stays text', () => {
  const heavy = `a${'\u0e34'.repeat(100)}`;
  expect(renderTable(COLUMNS, [[heavy, '\x1b[31m']], 'table')).toMatch(new RegExp(`\\n${heavy} +\\\\x1b\\[31m$`));
});

test('columns keep their least widths, their empty lines, and one width from the first line to the last', () => {
  const lines = [['', ''], ...Array.from({ length: 40 }, () => ['a', '1']), ['棋棋', '22']];
  const laidOut = inColumns(lines, { gap: 1, aligns: ['left', 'right'], leastWidths: [0, 3] });
  expect(laidOut).toEqual(['', ...Array(40).fill('a      1'), '棋棋  22']);
});

test('a long table has one line a row', () => {
  const lines = renderTable(
    COLUMNS,
    Array.from({ length: 3000 }, (_, row) => ['bot', row]),
    'table',
  ).split('\n');
  expect([lines.length, new Set(lines.map((line) => line.length)).size]).toEqual([3002, 1]);
});

test('in CSV a formula stays text and a negative number stays a number', () => {
  expect(
    renderTable(
      COLUMNS,
      [
        ['=1+1', -5],
        ['a,"b"', null],
      ],
      'csv',
    ),
  ).toBe(`Bot,Elo\r\n'=1+1,-5\r\n"a,""b""",\r\n`);
});

test('Markdown is escaped', () => {
  expect(renderTable(COLUMNS, [['<b>|*x*', -5]], 'markdown')).toBe(
    '| Bot | Elo |\n| --- | ---: |\n| \\<b\\>\\|\\*x\\* | -5 |',
  );
});
