import { afterAll, beforeAll, expect, test } from 'vitest';
import { Sandbox } from '../support/arena.ts';

const box = new Sandbox();
beforeAll(() => box.ok('run greedy random:name=run --games 2 --seed 1 --db runs'));
afterAll(() => box.remove());

test.for([
  ['--db runs ratings', 'ratings --db runs'],
  ['--db runs runs', 'runs --db runs'],
  ['--db=runs ratings', 'ratings --db runs'],
  ['--json ratings --db runs', 'ratings --db runs --json'],
  ['--db runs --json games --bot run', 'games --db runs --json --bot run'],
  ['--bot run --db runs games', 'games --db runs --bot run'],
  ['--help run', 'run --help'],
  ['--help run greedy', 'run --help'],
  ['-h runs', 'runs --help'],
  ['help runs', 'runs --help'],
])('arena %s is arena %s', async ([given, plain]) => {
  expect(await box.ok(given)).toBe(await box.ok(plain));
});

test.for([
  ['--db runs ratngs', /unknown command 'ratngs'.*Did you mean ratings/s],
  ['--db runs rnu greedy --out report', /unknown command 'rnu'/],
  ['--jsno run greedy random', /unknown option '--jsno'.*Did you mean --json/s],
  ['--db runs', /unknown option '--db'/],
] as const)('arena %s is refused', async ([given, cause]) => {
  expect(await box.refused(given)).toMatch(cause);
});
