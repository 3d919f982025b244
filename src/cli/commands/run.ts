import type { Command } from 'commander';
import { TOURNAMENT, TOURNAMENT_OPTIONS, type TournamentOptions } from '../../procedures/run.ts';
import { TOURNAMENT_PRESENTATION } from '../../text/tournament.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, addRatingFlags, type OutputFlags } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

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
      playAndPresent(TOURNAMENT, TOURNAMENT_PRESENTATION, options),
    ),
  );
}
