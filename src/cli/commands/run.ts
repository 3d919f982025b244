import type { Command } from 'commander';
import { DEFAULT_GAMES_PER_BOT, FORMATS } from '../../base/defaults.ts';
import { runTournament, type TournamentOptions } from '../../tournament/run.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import {
  addExamples,
  addOutputFlags,
  addPlayFlags,
  addRatingFlags,
  choice,
  number,
  type OutputFlags,
} from '../flags.ts';
import { withProgress } from '../playing.ts';
import { printTournament } from '../results.ts';

export default function run(command: Command): void {
  command
    .argument('[bots...]', 'greedy, ./my-bot.ts, mcts:playouts=100/400, "exec:python3 bot.py", ./bot.yaml')
    .option(
      '--games <n>',
      `the total, rounded up to whole rounds (default: ${DEFAULT_GAMES_PER_BOT} for each bot)`,
      number,
    )
    .option('--format <name>', `${FORMATS.join(', ')} (default: round-robin)`, choice(FORMATS))
    .option('--precision <elo>', 'stop once every 95% interval is within this; implies adaptive', number);
  addConfigFlag(command);
  addOutputFlags(command);
  addRatingFlags(command);
  addPlayFlags(command);
  addExamples(
    command,
    'arena run greedy random alphabeta:depth=2 --games 600',
    'arena run mcts:playouts=20/80/320 --game trigony --size 3x3 --players 3',
  );
  command.action((bots: string[]) =>
    withConfig<TournamentOptions & OutputFlags>(command, bots, (options) =>
      withProgress(options, async (hooks) => printTournament(await runTournament({ ...options, ...hooks }), options)),
    ),
  );
}
