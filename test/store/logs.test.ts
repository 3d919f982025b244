import { expect, test } from 'vitest';
import { LADDER_FILE, logOf } from '../../scripts/lib/logs.ts';
import { LADDER, MATCHINGS, simulatePeople } from '../../scripts/simulate/people.ts';
import { Rng } from '../../src/games/rng.ts';
import { Survey } from '../../src/stats/people/survey.ts';
import { scoreOfElo } from '../../src/stats/scale.ts';
import { sandbox } from '../support/arena.ts';

const IMPORT = '--ladder ladder.json --skip-unfinished';
const RATINGS = 'ratings --ladder ladder.json';

function withLog(count: number, leaving = 0) {
  const [box, rng] = [sandbox(), new Rng(1)];
  const { strengths, histories } = simulatePeople(count, 2, MATCHINGS['at random'], rng);
  const lines = [...logOf(histories, leaving, rng)];
  box.write('ladder.json', LADDER_FILE);
  box.write('log.jsonl', lines.join(''));
  return { box, strengths, lines };
}

test('more people than a pool takes are placed on the ladder, with what to change', async () => {
  const { box, strengths } = withLog(2100);
  await box.ok(`import log.jsonl ${IMPORT}`);
  const { people, pools } = await box.json(RATINGS);
  expect(people.count).toBe(2100);
  expect(people.levels.reduce((sum: number, { suits }: any) => sum + suits, 0)).toBe(2100);
  const hopeless = strengths.filter((elo) => scoreOfElo(elo) < 0.2).length / 2100;
  expect(people.belowLadder.low).toBeLessThan(hopeless);
  expect(people.belowLadder.high).toBeGreaterThan(hopeless);
  expect(people.levels.map(({ step }: any) => step?.verdict)).toEqual([undefined, 'holds', 'smaller', 'holds']);
  expect(people.advice).toEqual([
    expect.stringMatching(/score under 20% against easy\. Add an easier level/),
    expect.stringMatching(/from medium to hard is \d+ Elo instead of 250/),
  ]);
  // The levels that were played keep their mean, and against people the upper two are 125 Elo lower.
  const covered = pools[0].ratings.filter(({ bot, low, high }: any) => {
    const truth = strengths[Number(bot.slice('player-'.length))] + 62;
    return low <= truth && truth <= high;
  });
  expect(covered.length / 2100).toBeCloseTo(0.95, 1);

  expect(await box.refused('import log.jsonl')).toContain('add --ladder');
  expect((await box.run('ratings')).stderr).toContain('Rate them with --ladder');
  expect(await box.ok('runs --json')).not.toContain('player-');
  expect(await box.ok('bots --json')).not.toContain('player-');
});

test.for(Object.keys(MATCHINGS).slice(1, 3))('levels that are chosen %s do not mislead the estimate', (matching) => {
  const { strengths, histories } = simulatePeople(2000, 2, MATCHINGS[matching], new Rng(1));
  const { scores, steps } = new Survey(LADDER, histories).figures;
  const truth = strengths.reduce((sum, elo) => sum + scoreOfElo(elo), 0) / 2000;
  expect(Math.abs(scores[0].value - truth)).toBeLessThan(0.03);
  expect(Math.abs(steps[0].value - 250)).toBeLessThan(50);
});

test('games that were imported without the ladder are named as left out, with a remedy that works', async () => {
  const { box, lines } = withLog(10);
  box.write('start.jsonl', lines.slice(0, 10).join(''));
  await box.ok('import start.jsonl');
  await box.ok(`import log.jsonl ${IMPORT}`);
  expect((await box.json(RATINGS)).pools[0].notices[0]).toMatch(/^Left out: run 1, .*--replace 1\.$/);
  await box.ok(`import log.jsonl ${IMPORT} --replace 1`);
  expect((await box.json(RATINGS)).pools[0]).toMatchObject({ notices: [], people: { games: lines.length } });
});

test('abandoned games are refused or counted, once however they arrive, and their weight is shown', async () => {
  const { box, lines } = withLog(60, 0.5);
  expect(await box.refused('import log.jsonl --ladder ladder.json')).toMatch(/line \d+: ply .*--skip-unfinished/s);
  const { unfinished, added, levels } = await box.json(`import log.jsonl ${IMPORT} --db whole.db`);
  expect([unfinished > 20, unfinished + added]).toEqual([true, lines.length]);
  const { people } = await box.json(`${RATINGS} --db whole.db`);
  expect(people).toMatchObject({ abandoned: unfinished, levels });
  expect(people.levels[0].scoreIfLost).toBeLessThan(people.levels[0].score - 0.03);
  expect(await box.ok(`${RATINGS} --db whole.db`)).toMatch(new RegExp(`the\\s${unfinished}\\sabandoned`));

  box.write('start.jsonl', lines.slice(0, 100).join(''));
  await box.ok(`import start.jsonl ${IMPORT}`);
  await box.ok(`import start.jsonl ${IMPORT} --db merged.db`);
  await box.ok(`import log.jsonl ${IMPORT}`);
  expect(await box.json(`import log.jsonl ${IMPORT}`)).toMatchObject({ added: 0, runs: [] });
  await box.ok('merge whole.db --db merged.db');
  for (const db of ['results/arena.db', 'merged.db'])
    expect((await box.json(`${RATINGS} --db ${db}`)).people).toMatchObject({ count: people.count, levels });
});

test('unknown fields come back in an export, also after a merge and through CSV, and appear nowhere else', async () => {
  const { box, lines } = withLog(2);
  const record = { ...JSON.parse(lines[0]), id: 'f3-a9', ['__proto__']: 'x', note: '=1+1' };
  await box.ok(`import ${box.write('one.jsonl', JSON.stringify(record))}`);
  await box.ok('merge results/arena.db --db other.db');
  const { date, device } = record;
  const [exported] = await box.records('--db other.db');
  expect(exported).toMatchObject({ id: 1, originalId: 'f3-a9', date, device, note: '=1+1' });
  expect(Object.keys(exported)).toContain('__proto__');
  await box.ok('export --out games.csv');
  await box.ok('import games.csv --db csv.db');
  expect(await box.records('--db csv.db')).toMatchObject([{ date, device: JSON.stringify(device), note: '=1+1' }]);
  box.write('season.csv', 'game,bot0,score0,bot1,score1,notes\nhockey,Oslo,3,Bergen,2,rain');
  await box.ok('import season.csv --db season.db');
  expect(await box.records('--db season.db')).toMatchObject([{ originalNotes: 'rain' }]);
  expect((await box.ok('games --json')) + (await box.ok('replay 1 --json'))).not.toContain(date);
});

test('the levels of a log are those that were calibrated, and other bots get their scale', async () => {
  const { box, lines } = withLog(30);
  const { levels } = await box.json(
    'calibrate --check random greedy --names easy,medium --games 60 --nodes 9 --seed 1 --skip-probe --out ladder.json',
  );
  await box.ok('run ladder.json:level=medium level3 --games 20 --seed 1');
  const named = lines.filter((line) => /easy|medium/.test(line));
  box.write('log.jsonl', named.join('').replaceAll('medium', 'Medium'));
  await box.ok(`import log.jsonl ${IMPORT}`);
  expect(await box.json('games --bot medium --opponent player-1')).toEqual(
    await box.json('games --bot player-1 --opponent medium'),
  );
  const [{ ratings, people, notices }] = (await box.json(RATINGS)).pools;
  expect([people.games, notices]).toEqual([named.length, []]);
  expect(ratings.filter(({ kind }: any) => kind !== 'person')).toMatchObject([
    { bot: 'medium', elo: levels[1].elo, games: 80 + people.levels[1].games },
    { bot: 'level3', kind: 'bot', games: 20 },
    { bot: 'easy', elo: 0, games: 60 + people.levels[0].games },
  ]);

  box.write('ladder.json', LADDER_FILE);
  expect(await box.json(RATINGS)).toMatchObject({ people: null });
  expect(await box.ok(RATINGS)).toMatch(/no\sperson\smet\sa\slevel/);
});

test('a log without any level, or under other rules, is refused by name', async () => {
  const { box, lines } = withLog(1);
  box.write('log.jsonl', lines[0].replace(/easy|medium|hard|expert/, 'Computer'));
  expect(await box.refused(`import log.jsonl ${IMPORT}`)).toMatch(/against Computer.*easy, medium/s);
  box.write('log.csv', 'game,bot0,score0,bot1,score1\ntrigony,ann,3,easy,2');
  expect(await box.refused(`import log.csv ${IMPORT}`)).toContain('not calibrated for Trigony');
});

test('results without moves and tables of three count too', async () => {
  const box = sandbox();
  box.write('ladder.json', LADDER_FILE.replace('"players":2', '"players":3'));
  const rows = ['ann,9,easy,1,hard,20', 'bob,9,ann,1,easy,5', 'bob,,easy,,easy,'].map((row) => `duel,${row}\n`);
  box.write('log.csv', `game,bot0,score0,bot1,score1,bot2,score2\n${rows.join('')}`);
  await box.ok(`import log.csv ${IMPORT}`);
  const { people } = await box.json(RATINGS);
  expect(people).toMatchObject({ count: 2, games: 2, abandoned: 1 });
  expect(people.levels.slice(1).map(({ step }: any) => step.verdict)).toEqual(['unknown', 'unknown', 'unknown']);
});
