// Plants faults for `arena diff` and the cost check to find. Run it after a build; it exits with 1 when a target is missed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { runDiff, runSuite, runTournament, type DiffOptions, type DiffResult } from '../../src/library/index.ts';
import { playingInProcess } from '../in-process.ts';
import { scratchFolder, start } from '../lib/arena.ts';

/** Greedy, but from ply `from` to before `to` it moves at random with the chance `slip`. `mark` changes nothing. */
const BOT = `export default {
  name: 'planted',
  params: Object.fromEntries(
    Object.entries({ slip: 0, from: 0, to: 999, work: 1, mark: 0 }).map(([name, usual]) => [name, { default: usual, min: 0, max: 999 }]),
  ),
  create: ({ params, rng }) => ({
    choose(state) {
      let best;
      for (let again = 0; again < params.work; again++) {
        const moves = state.legalMoves();
        const gains = moves.map((move) => state.gain(move));
        const most = Math.max(...gains);
        best = moves.filter((_, at) => gains[at] === most);
      }
      const move = rng.pick(best);
      return state.ply >= params.from && state.ply < params.to && rng.float() < params.slip ? state.randomMove(rng) : move;
    },
  }),
};`;
const CUTS = [15, 30];
const GAMES_FOR_TRUTH = 40_000;

const folder = scratchFolder();
const file = join(folder, 'planted.js');
writeFileSync(file, BOT);
let databases = 0;
const place = (): { db: string; workers: number } => ({ db: join(folder, `${databases++}.db`), workers: 1 });

function report(name: string, hits: number, trials: number, isMet: boolean): void {
  console.log(`${name}: ${hits} of ${trials}${isMet ? '' : ', MISSED'}`);
  if (!isMet) process.exitCode = 1;
}

async function bySeed<Result>(trials: number, trial: (seed: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let seed = 1; seed <= trials; seed++) results.push(await trial(seed));
  return results;
}

function diff(params: string, options: Partial<DiffOptions>, baseline = 'mark=0'): Promise<DiffResult> {
  return runDiff({
    bots: [`${file}:${params}`, `${file}:${baseline}`],
    ...place(),
    judge: 0,
    ...options,
  }) as Promise<DiffResult>;
}

const FAULTS: Record<string, (seed: number) => Promise<boolean>> = {
  async 'One phase only, found there and nowhere else'(seed) {
    const { phases } = await playingInProcess(() => diff('slip=0.2,from=15,to=30', { seed, phases: CUTS }));
    return phases.every(({ low, high }, at) => (at === 1 ? high < 0 : low < 0 && high > 0));
  },
  async 'One move in a hundred, counted as 0.5% to 1.5% and listed first as a loss'(seed) {
    const { moves, changed, positions } = await playingInProcess(() => diff('slip=0.01', { seed, judge: undefined }));
    return Math.abs(changed / moves - 0.01) < 0.005 && positions[0].gain < 0;
  },
  async 'Three times the work, as the same moves in surely over 1.5 times the time'(seed) {
    const { changed, cost } = await diff('work=60', { seed, games: 20 }, 'work=20');
    return changed === 0 && cost !== null && cost.low > 1.5;
  },
};

async function faults(trials = 20): Promise<void> {
  for (const [name, isFound] of Object.entries(FAULTS)) {
    const found = (await bySeed(trials, isFound)).filter(Boolean).length;
    report(name, found, trials, found === trials);
  }
}

/** The truth comes from plain tournaments of a bot that stops slipping at each cut, so it shares no code with a handover. */
async function coverage(trials = 50): Promise<void> {
  const marginUpTo = async (to: number, slip: number, players: number): Promise<number> => {
    const bots = [`${file}:slip=${slip},to=${to},name=hybrid`, file];
    const { pools } = await runTournament({
      bots,
      players,
      format: 'gauntlet',
      games: GAMES_FOR_TRUTH,
      seed: 0,
      ...place(),
    });
    return pools[0].ratings.find(({ bot }) => bot === 'hybrid')?.margin as number;
  };
  for (const players of [2, 4]) {
    for (const slip of [0.01, 0.3]) {
      const margins: number[] = [];
      for (const to of [0, ...CUTS, 999]) margins.push(await marginUpTo(to, slip, players));
      const results = await bySeed(trials, (seed) => diff(`slip=${slip}`, { seed, players, games: 100, phases: CUTS }));
      const covered = results.flatMap(({ phases }) =>
        phases.filter(
          ({ low, high }, at) => low <= margins[at + 1] - margins[at] && margins[at + 1] - margins[at] <= high,
        ),
      ).length;
      const all = trials * (CUTS.length + 1);
      report(`Intervals that cover, ${players} seats, slips in ${100 * slip}%`, covered, all, covered >= 0.92 * all);
    }
  }
}

async function cost(trials = 100): Promise<void> {
  const busy = start(process.execPath, ['-e', 'for (;;);']);
  process.on('exit', () => busy.child.kill());
  const counts = { equal: { pass: 0, fail: 0, inconclusive: 0 }, twice: { pass: 0, fail: 0, inconclusive: 0 } };
  const suite = join(folder, 'regress.yaml');
  const checks = ['work=20,mark=1', 'work=40'].map((params) => ({ bot: `${file}:${params}` }));
  writeFileSync(suite, JSON.stringify({ kind: 'cost', baseline: `${file}:work=20`, checks }));
  await bySeed(trials, async (seed) => {
    const [equal, twice] = (await runSuite({ suite, seed, out: folder, ...place() })).checks;
    counts.equal[equal.verdict]++;
    counts.twice[twice.verdict]++;
    console.error(JSON.stringify(counts));
  }).finally(() => busy.child.kill());
  report('Equal code passes', counts.equal.pass, trials, counts.equal.fail <= trials / 100);
  report('Equal code fails', counts.equal.fail, trials, counts.equal.fail <= trials / 100);
  report('Twice the work fails', counts.twice.fail, trials, counts.twice.fail >= 0.95 * trials);
}

const STUDIES: Record<string, (trials?: number) => Promise<void>> = {
  faults,
  coverage: (trials) => playingInProcess(() => coverage(trials)),
  cost,
};

await program
  .addArgument(new Argument('[studies...]').choices(Object.keys(STUDIES)).default(Object.keys(STUDIES)))
  .option('--trials <n>', "seeds for each figure, in place of the study's own number", Number)
  .action(async (names: string[], { trials }: { trials?: number }) => {
    for (const name of names) await STUDIES[name](trials);
  })
  .parseAsync();
