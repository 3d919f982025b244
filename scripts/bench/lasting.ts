// A database that has been in use for months, and a bot with a past.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { Rng } from '../../src/games/rng.ts';
import type { GameRecord } from '../../src/match/record.ts';
import type { HistoryResult } from '../../src/procedures/history/history.ts';
import { sha256 } from '../../src/roster/hash.ts';
import type { TournamentResult } from '../../src/procedures/run.ts';
import { arena, freePort, startArena } from '../lib/arena.ts';
import { median, medians, rounded, show, type Benchmark } from './figures.ts';

const [COMMITS, BAD_COMMIT, SEEDS] = [30, 17, 20];
/** The shares of greedy moves before and after the bad commit, which lie about 100 Elo apart. */
const SKILLS = [0.9, 0.83];

const botOf = (commit: number): string => `import { defineBot } from 'triangle-arena';
export default defineBot({
  name: 'bot',
  description: 'Version ${commit}',
  create: ({ rng }) => ({
    choose: (state) => rng.float() < ${SKILLS[Number(commit >= BAD_COMMIT)]}
      ? rng.shuffle(state.legalMoves()).reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best))
      : state.randomMove(rng),
  }),
});`;

export const history: Benchmark = async ({ folder }) => {
  const git = (...args: string[]): string =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: folder })
      .toString()
      .trim();
  git('init', '--quiet');
  const commits = Array.from({ length: COMMITS }, (_, commit) => {
    writeFileSync(join(folder, 'bot.ts'), botOf(commit));
    git('add', 'bot.ts');
    git('commit', '--quiet', '--message', `Version ${commit}`);
    return git('rev-parse', 'HEAD');
  });
  const match = await arena(folder, `run ./bot.ts@${commits[0]} ./bot.ts --games 40000 --seed 1 --json`);
  const [before, after] = (JSON.parse(match.stdout) as TournamentResult).pools[0].ratings;
  show('the bad commit costs, over 40,000 games', `${rounded(before.elo - after.elo)} Elo`);
  const results: (HistoryResult & { wall: number })[] = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { stdout, seconds } = await arena(folder, `history ./bot.ts --seed ${seed} --db ${seed}.db --json`);
    results.push({ ...(JSON.parse(stdout) as HistoryResult), wall: seconds });
  }
  const right = results.filter(({ drops }) => drops.join() === commits[BAD_COMMIT]).length;
  show('that commit and no other is named', `in ${right} of ${SEEDS} seeds`, { text: '18', isMet: right >= 18 });
  const [games, seconds] = [results.map((each) => each.games), results.map(({ wall }) => wall)].map(median);
  show(`a history of ${COMMITS} commits`, `${rounded(games)} games, ${rounded(seconds)} s`);
};

const [RUNS, VERSIONS, NAMES, GAMES_PER_RUN] = [5000, 3000, 15, 100];

/** Deals the games out to runs, in each of which a new version meets one of the hundred before it. */
async function* withAPast(lines: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const line of lines) {
    const record = JSON.parse(line) as GameRecord;
    const run = Math.floor(record.index / GAMES_PER_RUN);
    const newest = 1 + Math.floor((run * (VERSIONS - 1)) / RUNS);
    const rival = newest - 1 - new Rng(run).int(Math.min(100, newest));
    const versions = record.seats.map((label) => (label === 'random' ? newest : rival));
    const seats = versions.map((version) => `member${version % NAMES}`);
    const bots = versions.map((version) => ({ hash: sha256(String(version)), params: {} }));
    yield `${JSON.stringify({ ...record, run, seats, bots })}\n`;
  }
}

export const upkeep: Benchmark = async ({ folder }) => {
  await arena(folder, `run random random --games ${RUNS * GAMES_PER_RUN} --seed 1 --db plain.db`);
  await arena(folder, 'export --db plain.db --out plain.jsonl');
  const lines = createInterface({ input: createReadStream(join(folder, 'plain.jsonl')) });
  await pipeline(withAPast(lines), createWriteStream(join(folder, 'past.jsonl')));
  await arena(folder, 'import past.jsonl');
  const port = await freePort();
  const server = startArena(folder, `serve --port ${port}`);
  await once(server.child.stdout!, 'readable');
  const command = (args: string) => async (): Promise<number> => (await arena(folder, args)).seconds;
  const served = async (): Promise<number> => {
    // A new run, so that nothing the server remembers will do.
    await arena(folder, 'run random random --games 2');
    const startMs = performance.now();
    const response = await fetch(`http://127.0.0.1:${port}/`);
    if (!(await response.text()).includes('member0')) throw new Error(`The report has no ratings: ${response.status}`);
    return (performance.now() - startMs) / 1000;
  };
  const measures = { 'ratings --latest': command('ratings --latest'), runs: command('runs') };
  try {
    const seconds = await medians(5, [...Object.values(measures), served]);
    for (const [at, name] of [...Object.keys(measures), 'the served report'].entries())
      show(`${name}, ${rounded(RUNS)} runs of ${rounded(VERSIONS)} versions`, `${rounded(seconds[at])} s`, {
        text: '1 s',
        isMet: seconds[at] <= 1,
      });
  } finally {
    server.child.kill();
  }
};
