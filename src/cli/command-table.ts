import type { Command } from 'commander';

type Loader = () => Promise<{ default: (command: Command) => void }>;

/** Only the command that was asked for is loaded. For one that plays, a worker boots meanwhile. */
export const COMMANDS: Record<string, [summary: string, load: Loader, plays?: 'plays']> = {
  run: ['Play a tournament, store it and print ratings', () => import('./commands/run.ts'), 'plays'],
  resume: ['Finish or extend a stored run', () => import('./commands/resume.ts'), 'plays'],
  sprt: ['Test whether a candidate is stronger than a baseline', () => import('./commands/sprt.ts'), 'plays'],
  diff: ['Say where two bots differ, what that gains and what it costs', () => import('./commands/diff.ts'), 'plays'],
  tune: ["Tune a bot's parameters, and test the result", () => import('./commands/tune.ts'), 'plays'],
  calibrate: ['Find the settings for a ladder of strength levels', () => import('./commands/calibrate.ts'), 'plays'],
  probe: ['Try cheap tricks against bots, from the empty board', () => import('./commands/probe.ts'), 'plays'],
  history: ['Rate each commit of a bot, and name those where it fell', () => import('./commands/history.ts'), 'plays'],
  league: ['Keep rating the bots in a folder', () => import('./commands/league.ts'), 'plays'],
  bundle: ['Write bots as one module for your own game', () => import('./commands/bundle.ts')],
  regress: ['Run a regression suite', () => import('./commands/regress.ts'), 'plays'],
  positions: ['Make a suite of solved positions or of blunders', () => import('./commands/positions.ts')],
  ratings: ['Print Elo ratings of stored games', () => import('./commands/ratings.ts')],
  runs: ['List the stored runs', () => import('./commands/runs.ts')],
  games: ['Find stored games', () => import('./commands/games.ts')],
  replay: ['Show one game, or export replays', () => import('./commands/replay.ts')],
  report: ['Write ratings, charts, replays and play as a static site', () => import('./commands/report.ts')],
  serve: ['Serve the live report, a game browser and play', () => import('./commands/serve.ts')],
  export: ['Write game records, or positions to train on', () => import('./commands/export.ts')],
  import: ['Check and store game records', () => import('./commands/import.ts')],
  merge: ['Bring in the runs, bots and games of another database', () => import('./commands/merge.ts')],
  delete: ['Delete runs, or a bot with its games', () => import('./commands/delete.ts')],
  bots: ['List the built-in and the stored bots', () => import('./commands/bots.ts')],
  new: ['Write a working bot, program or game to start from', () => import('./commands/new.ts')],
  check: ['Vet a bot or a game', () => import('./commands/check.ts')],
  think: ["Show a bot's move in one position", () => import('./commands/think.ts')],
  worker: ['Play games for a coordinator on another machine', () => import('./commands/worker.ts')],
  solve: ['Work out the exact value of a two-seat position', () => import('./commands/solve.ts')],
  analyze: ['Judge the moves of a game, a run or a position', () => import('./commands/analyze.ts')],
};

export function playsGames(name: string): boolean {
  const [, , plays] = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : [];
  return plays !== undefined;
}
