import type { Command } from 'commander';
import { TOURNAMENT_OPTIONS } from '../../tournament/option-table.ts';
import { runTournament, type TournamentOptions } from '../../tournament/run.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, addRatingFlags, type OutputFlags } from '../flags.ts';
import { withProgress } from '../playing.ts';
import { printTournament } from '../results.ts';

export default function run(command: Command): void {
  command.argument('[bots...]', 'greedy, ./my-bot.ts, mcts:playouts=100/400, "exec:python3 bot.py", ./bot.yaml');
  addFlags(command, TOURNAMENT_OPTIONS);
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
