import { Command, type Option } from 'commander';
import { arenaVersion } from '../files/package.ts';
import { placeOfCommand } from './command-name.ts';

type Loader = () => Promise<{ default: (command: Command) => void }>;

// Only the command that was asked for is loaded, which keeps every start fast.
export const COMMANDS: Record<string, [summary: string, load: Loader]> = {
  run: ['Play a tournament, store it and print ratings', () => import('./commands/run.ts')],
  resume: ['Finish or extend a stored run', () => import('./commands/resume.ts')],
  sprt: ['Test whether a candidate is stronger than a baseline', () => import('./commands/sprt.ts')],
  tune: ["Tune a bot's parameters, and test the result", () => import('./commands/tune.ts')],
  calibrate: ['Find the settings for a ladder of strength levels', () => import('./commands/calibrate.ts')],
  history: ['Rate each commit of a bot, and name those where it fell', () => import('./commands/history.ts')],
  league: ['Keep rating the bots in a folder', () => import('./commands/league.ts')],
  bundle: ['Write bots as one module for your own game', () => import('./commands/bundle.ts')],
  regress: ['Run a regression suite', () => import('./commands/regress.ts')],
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
  solve: ['Work out the exact value of a Triangle Duel position', () => import('./commands/solve.ts')],
  analyze: ['Judge each move of a game, or the endgames of a run', () => import('./commands/analyze.ts')],
};

/** Carries out one command line, and leaves its status in `process.exitCode`. */
export async function runCommand(words: readonly string[]): Promise<void> {
  const program = new Command('arena')
    .description('A bot arena for Triangle Duel and Trigony')
    .version(arenaVersion())
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nExample:\n  arena run greedy random mcts:playouts=100 --games 300\n  arena help run');

  for (const [name, [summary]] of Object.entries(COMMANDS)) program.command(name).description(summary);

  /** Gives a command its flags and its action, and returns the flags. */
  async function define(name: string): Promise<readonly Option[] | undefined> {
    const command = program.commands.find((each) => each.name() === name);
    if (command?.options.length === 0) {
      (await COMMANDS[name][1]()).default(command);
      (await import('./repeats.ts')).refuseLostValues(command);
    }
    return command?.options;
  }

  try {
    const place = await placeOfCommand(words, define);
    if (words[place] === 'help') await define(words[place + 1]);
    await program.parseAsync(place > 0 ? [words[place], ...words.toSpliced(place, 1)] : words, { from: 'user' });
  } catch (error) {
    const isHelp = (error as { exitCode?: number } | null)?.exitCode === 0;
    if (!isHelp) process.exitCode = (await import('./failure.ts')).reportFailure(error);
  }
}
