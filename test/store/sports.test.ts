// Results of a sport, for which the arena has no rules.
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

const SEASON = `bot0,score0,bot1,score1
Oslo,0.5,Bergen,0
Bergen,0.5,Narvik,0.5
Narvik,-1.5,Oslo,0
Oslo,3000000000,Bergen,3000000001
Bergen,0,Narvik,64
`;
const SCORES = [
  [0.5, 0],
  [0.5, 0.5],
  [-1.5, 0],
  [3_000_000_000, 3_000_000_001],
  [0, 64],
];
/** Wins, draws, losses and the mean margin. */
const TABLE = { Oslo: [2, 0, 1, 0.333], Bergen: [1, 1, 2, -15.875], Narvik: [1, 1, 1, 20.833] };

async function withSeason() {
  const box = sandbox();
  await box.ok(`import ${box.write('season.csv', SEASON)} --sport Hockey`);
  return box;
}

async function tableOf(box: Sandbox, flags = '--game hockey') {
  const [{ game, ratings }] = (await box.json(`ratings ${flags}`)).pools;
  expect(game).toBe('Hockey');
  return Object.fromEntries(ratings.map((each: any) => [each.bot, [each.wins, each.draws, each.losses, each.margin]]));
}

test('a sport is rated, listed and shown under its own name, with its exact scores', async () => {
  const box = await withSeason();
  expect(await tableOf(box)).toEqual(TABLE);
  expect((await box.records()).map(({ scores }) => scores)).toEqual(SCORES);
  expect(await box.ok('games --min-margin 0.5 --max-margin 0.5')).toMatch(
    /-\n 1 +1 +Hockey +Oslo 0.5, Bergen 0 +Oslo wins\n$/,
  );
  await box.ok('report --out site');
  expect(box.read('site/index.html')).toContain('Hockey, 2 players');
});

test('it survives an export, a merge and a deletion', async () => {
  const box = await withSeason();
  for (const [file, exporting, importing] of [
    ['out.jsonl', '', ''],
    ['details.csv', ' --details', ''],
    ['plain.csv', '', ' --sport Hockey'],
  ]) {
    await box.ok(`export --out ${file}${exporting}`);
    expect(await box.json(`import ${file}`)).toMatchObject({ added: 0, skipped: 5 });
    await box.ok(`import ${file} --db ${file}.db${importing}`);
    expect(await tableOf(box, `--db ${file}.db`)).toEqual(TABLE);
  }
  await box.ok('merge results/arena.db --db merged.db');
  expect(await tableOf(box, '--db merged.db')).toEqual(TABLE);
  await box.ok('delete --bot Narvik --yes');
  expect(await tableOf(box)).toEqual({ Oslo: [1, 0, 1, -0.25], Bergen: [1, 0, 1, 0.25] });
});

test('whatever needs rules or moves refuses it', async () => {
  const box = await withSeason();
  for (const command of ['run greedy random', 'check', 'solve', 'new mine', 'export --positions'])
    expect(await box.refused(`${command} --game hockey`)).toContain('"Hockey" is a sport');
  expect(await box.refused('replay 1')).toContain('without its moves');
});

test('a new name without moves is a sport, unless it may be misspelt', async () => {
  const box = await withSeason();
  const named = (game: string, moves = '') =>
    box.write('named.csv', `game,bot0,bot1,score0,score1,moves\n${game},a,b,1,0,${moves}\n`);
  expect(await box.refused(`import ${named('duell')}`)).toMatch(/Did you mean "duel"\?.*with --sport/);
  expect(await box.refused(`import ${named('hokey')} --sport Hockey`)).toContain('Did you mean "Hockey"?');
  expect(await box.refused(`import ${named('take-away', '1')}`)).toContain('give its file with --game');
  expect(await box.refused(`import ${named('duel')} --sport chess`)).toContain('No record is of "chess"');
  expect(await box.refused(`import ${named('hockey', 'e4')}`)).toContain('Leave "moves" out');
  for (const sport of ['Trigony', 'take-away', './mine.ts']) {
    const flags = `--sport ${sport} --game ${packagePath('examples/take-away.ts')}`;
    expect(await box.refused(`import season.csv ${flags}`)).toContain('cannot name a sport');
  }
  expect(await box.json(`import ${named('HOCKEY')}`)).toMatchObject({ added: 1 });
  await box.ok(`import ${named('Ice hockey')}`);
  expect((await box.json('ratings')).pools.map(({ game }) => game)).toEqual(['Hockey', 'Ice hockey']);
});

test('scores are read as people write them, or refused where that is in doubt', async () => {
  const box = sandbox();
  const file = (row: string) => box.write('chess.csv', `bot0;bot1;score0;score1\n${row}\n`);
  await box.ok(`import ${file('a;b;0,5;½\nb;a;1½;−0,125')} --sport chess`);
  expect((await box.records()).map(({ scores }) => scores)).toEqual([
    [0.5, 0.5],
    [1.5, -0.125],
  ]);
  for (const score of ['1,234', '1.234'])
    expect(await box.refused(`import ${file(`c;d;${score};987`)} --sport chess`)).toContain(`Write 1234 or ${score}0.`);
});

test('a second spelling of a name or half a result is refused', async () => {
  const box = await withSeason();
  const refusal = (rows: string) =>
    box.refused(
      `import ${box.write('more.csv', `bot0,bot1,score0,score1,rank0,rank1\n${rows}\n`)} --sport hockey --force`,
    );
  expect(await refusal('oslo,Bergen,1,0')).toContain('"oslo" looks like "Oslo"');
  expect(await refusal('St. Louis,Oslo,1,0\nSt Louis,Oslo,1,0')).toContain('"St Louis" looks like "St. Louis"');
  expect(await refusal('Oslo,Bergen,2,2,,1')).toContain('line 2: "rank0" is empty, though another seat has a rank.');
  expect(await tableOf(box)).toEqual(TABLE);
});

test('a race of twenty is rated by its ranks', async () => {
  const box = sandbox();
  const seats = [...Array(20).keys()];
  const header = seats.map((seat) => `bot${seat},rank${seat}`);
  const races = seats.map((race) => seats.map((seat) => `car${(seat + race) % 20},${1 + ((seat + race) % 20)}`));
  await box.ok(`import ${box.write('races.csv', [header, ...races].join('\n'))} --sport racing`);
  const [{ ratings }] = (await box.json('ratings')).pools;
  expect(ratings.map(({ bot }: any) => bot)).toEqual(seats.map((car) => `car${car}`));
  await box.ok('report --out site');
});
