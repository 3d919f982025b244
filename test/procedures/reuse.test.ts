// Which stored games `history` and `league` let stand in for new ones.
import { expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { shellProgram, skilledBot } from '../support/bots.ts';
import { commitAll } from '../support/git.ts';

function commitEach(box: Sandbox, ...writes: (() => unknown)[]) {
  box.write('.gitignore', 'results\n*.txt');
  return writes.map((write) => {
    write();
    return commitAll(box.folder);
  });
}

/** In Trigony it takes an option or passes, as its mood says. The mood lies where no hash sees it. */
function moodyProgram(box: Sandbox, folder: string, moods: Pick<Sandbox, 'folder'>, end = '') {
  // An erratic one draws numbers that begin at its process id, and so differ at every start.
  const body = `count=$(((\${count:-$$} * 75 + 74) % 65537)); case $mood in
    bad) move=pass;;
    late) case $line in *'"moves":["'*,*,*,*,*,*']'*) move=pass;; esac;;
    erratic) [ $((count % 3)) = 0 ] && move=pass;;
  esac`;
  shellProgram(box, { file: `${folder}/bot.sh`, top: `read -r mood < ${moods.folder}/$(echo mood)`, body, end });
  box.write(`${folder}/bot.yaml`, 'name: moody\ncommand: sh bot.sh');
}

const TRIGONY = '--game trigony --size 3x2 --seed 1';

test('games from other openings hide no drop, and a doubt is listed with its remedy', async () => {
  const box = sandbox();
  const choosing = (order: string) => () =>
    box.bot('bot', `return state.legalMoves().reduce((a, b) => (state.gain(b) ${order} state.gain(a) ? b : a));`);
  const [, ruin] = commitEach(box, choosing('>'), choosing('<'));
  await box.ok('run ./bot.ts ./bot.ts@HEAD~1 --opening-plies 0 --games 60');
  expect(await box.json('history bot.ts --games 60 --seed 1')).toMatchObject({
    drops: [ruin],
    undecided: [],
    games: 60,
  });

  const repeated = await box.json('history bot.ts --games 60 --opening-plies 0');
  expect(repeated).toMatchObject({ drops: [], undecided: [ruin], games: 0 });
  const text = await box.ok('history bot.ts --games 60 --opening-plies 0');
  expect(text).toMatch(/raise\s--opening-plies[^]*Undecided: \w{8}/);
  expect(text).not.toContain('No commit');
  await box.ok(`report --run ${repeated.run} --out results/site`);
  expect(box.read(`results/site/run-${repeated.run}.html`)).toContain(`Undecided: ${ruin.slice(0, 8)}`);
});

test('a doubt that more games would settle names the number that plays them', async () => {
  const box = sandbox();
  const [, tweak] = commitEach(
    box,
    ...[0, 1].map((mark) => () => skilledBot(box, 'bot', mark ? '(rng.float(), 0.5)' : 0.5)),
  );
  const { undecided, notices, games } = await box.json('history bot.ts --games 2 --seed 1');
  expect([undecided, games, notices.at(-1)]).toEqual([[tweak], 32, expect.stringContaining('--games 4.')]);
  expect((await box.json('history bot.ts --games 4 --seed 1')).games).toBe(32);
});

test('a league reuses the games of its own conditions, and no others', async () => {
  const box = sandbox();
  for (const name of ['ann', 'bob']) skilledBot(box, `club/${name}`, 0.5);
  box.write('one.txt', 'a1-a4');
  box.write('two.txt', 'a1-d4');
  const play = (flags: string) => box.json(`run club --games 8 ${flags}`.trim());
  for (const flags of ['--opening-plies 2', '--watchdog 9000', '--memory 999', '--nodes 5', '--time-margin 77'])
    await play(flags);
  await play('--book one.txt --opening-plies 4');
  await box.run('sprt club/ann.ts club/bob.ts --max-games 8');
  await box.ok(`resume ${(await play('--watchdog 9001')).run} --games 10 --watchdog 10000`);
  await box.ok('run club --games 8 --db other.db');
  await box.ok('export --db other.db --out games.jsonl');
  await box.ok('import games.jsonl');
  const gamesOf = async (flags: string) => {
    const { games, pools } = await box.json(`league club --games 8 ${flags}`);
    return [games, pools[0].games];
  };
  expect(await gamesOf('--watchdog 10000')).toEqual([8, 8]);
  expect(await gamesOf('--seed 5')).toEqual([0, 8]);
  expect(await gamesOf('--book two.txt --opening-plies 4')).toEqual([8, 8]);
  expect(await gamesOf('--book one.txt --opening-plies 4')).toEqual([0, 8]);
});

test('a member that departs from its stored games is another version, until it is itself again', async () => {
  const [box, moods] = [sandbox(), sandbox()];
  moodyProgram(box, 'club/moody', moods);
  // It never repeats its moves, which must not keep the other from being asked.
  box.bot('club/noisy', 'return state.legalMoves()[Math.floor(Math.random() * state.legalMoves().length)];');
  const inMood = async (mood: string) => {
    moods.write('mood', `${mood}\n`);
    const { games, pools } = await box.json(`league club --games 12 --players 3 ${TRIGONY}`);
    return { games, hash: pools[0].ratings.find(({ bot }: any) => bot === 'moody').hash };
  };
  const good = await inMood('good');
  expect(await inMood('good')).toEqual({ ...good, games: 0 });
  const hashes = new Set([good.hash]);
  for (const mood of ['late', 'erratic']) {
    const changed = await inMood(mood);
    expect([changed.games > 0, hashes.has(changed.hash)], mood).toEqual([true, false]);
    expect(await inMood(mood), mood).toEqual({ ...changed, games: 0 });
    hashes.add(changed.hash);
  }
  expect(await box.refused('resume 1')).toContain('"moody" has changed');
  expect(await inMood('good')).toEqual({ ...good, games: 0 });
});

test('a history plays again when its programs depart from the games of a plain run', async () => {
  const [box, moods] = [sandbox(), sandbox()];
  const [, second] = commitEach(
    box,
    () => [shellProgram(box, { file: 'bot/bot.sh' }), box.write('bot/bot.yaml', 'command: sh bot.sh')],
    () => moodyProgram(box, 'bot', moods),
  );
  const history = () => box.json(`history bot/bot.yaml --games 60 ${TRIGONY}`);
  moods.write('mood', 'good\n');
  await box.ok(`run bot/bot.yaml bot/bot.yaml@HEAD~1 --games 60 ${TRIGONY}`);
  expect(await history()).toMatchObject({ drops: [], games: 0 });
  moods.write('mood', 'bad\n');
  expect(await history()).toMatchObject({ drops: [second], games: 60 });
  expect(await history()).toMatchObject({ drops: [second], games: 0 });
});

test('of two commits with one hash, the later plays its own files when the stored games are its own', async () => {
  const box = sandbox();
  const moods = { folder: '..' };
  const [, ruin] = commitEach(
    box,
    () => [moodyProgram(box, 'bot', moods), box.write('mood', 'good\n')],
    () => box.write('mood', 'bad\n'),
    () => moodyProgram(box, 'bot', moods, '# A comment.'),
  );
  await box.ok(`run bot/bot.yaml@HEAD~1 random --games 6 ${TRIGONY}`);
  expect((await box.json(`history bot/bot.yaml --games 20 ${TRIGONY}`)).drops).toEqual([ruin]);
});

test('a bot that plays in cycles of games stays one version', async () => {
  const box = sandbox();
  const top = 'let games = 0; void process;';
  box.bot('club/cyclic', 'if (state.ply < 6) games++; return state.legalMoves()[games % 3];', { top });
  skilledBot(box, 'club/ann', 0.5);
  for (const games of [8, 0, 0]) expect((await box.json('league club --games 8 --seed 1')).games).toBe(games);
});

test('an open bot that never repeats its moves keeps its games, and the arena says what it cannot know', async () => {
  const box = sandbox();
  box.bot('club/noisy', 'return state.legalMoves()[randomInt(state.legalMoves().length)];', {
    top: "import { randomInt } from 'node:crypto';",
  });
  skilledBot(box, 'club/ann', 0.5);
  for (const games of [8, 0]) {
    const { stdout, stderr } = await box.run('league club --games 8 --json');
    expect([JSON.parse(stdout).games, stderr.match(/\w+" does not repeat/g)]).toEqual([
      games,
      ['noisy" does not repeat'],
    ]);
  }
});
