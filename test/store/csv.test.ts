import { expect, test } from 'vitest';
import { sandbox } from '../support/arena.ts';

const HEADER = 'game,bot0,bot1,score0,score1';
const rows = (count: number) => 'duel,ann,bob,1,0\r\n'.repeat(count);

test.for([
  ['the end of the file', `duel,"ann,bob,1,0\r\n${rows(100_000)}`, 'line 6: Cell 2 opens a quote that is not closed'],
  [
    'the next quote',
    `duel,ann,"bob,1,0\r\n${rows(9)}duel,"a",b,1,0`,
    'line 6: Cell 3 opens a quote that is not closed',
  ],
  ['a cell', `duel,a"n,bob,1,0\r\n${rows(9)}`, 'line 6: Cell 2 has a quote inside'],
  ['an earlier fault', `duel,ann,bob,x,0\r\nduel,a"n,bob,1,0\r\n${rows(9)}`, 'line 6: "score0" must be a number'],
])('a stray quote is refused at its own line, with %s after it', async ([, rest, message]) => {
  const box = sandbox();
  box.write('x.csv', `\r\n${HEADER}\r\nduel,"two\r\nlines",bob,1,0\r\n\r\n${rest}`);
  expect(await box.refused('import x.csv')).toContain(message);
});

test('a label that looks like a formula is guarded in CSV, and comes back as it was', async () => {
  const box = sandbox();
  const labels = ['=1', '+1', '-a', '@a', '＝1', '＋1', '－1', '＠a', "'=1", "''＝1", "'tis"];
  const records = labels.map((label) => JSON.stringify({ game: 'duel', seats: [label, 'bob'], scores: [1, 0] }));
  await box.ok(['import', box.write('x.jsonl', records.join('\n'))]);
  await box.ok('export --out x.csv');
  expect(box.read('x.csv')).not.toMatch(/,[-=+@＝＋－＠]/);
  await box.ok('import x.csv --db back.db');
  expect((await box.records('--db back.db')).map(({ seats }) => seats[0])).toEqual(labels);
});

test('a name is one player, however its accents were saved', async () => {
  const box = sandbox();
  const save = (form: string) => box.write(`${form}.csv`, `${HEADER}\nduel,${'Zoë'.normalize(form)},bob,1,0`);
  await box.ok(['import', save('NFC')]);
  expect((await box.json(['import', save('NFD')])).added).toBe(0);
});
