import { RATING_OPTIONS } from '../../options/table.ts';
import { TOURNAMENT, TOURNAMENT_OPTIONS } from '../../procedures/run.ts';
import { TOURNAMENT_PRESENTATION } from '../../text/tournament.ts';
import { CONFIG_FLAG, withConfig } from '../config.ts';
import { defineCommand } from '../define.ts';
import { DETAILS_FLAG, OUTPUT_FLAGS, PLAY_FLAGS, POOLS_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default defineCommand({
  argument: ['[bots...]', 'greedy, ./my-bot.ts, mcts:playouts=100/400, "exec:python3 bot.py", ./bot.yaml'],
  flags: {
    ...TOURNAMENT_OPTIONS,
    ...CONFIG_FLAG,
    ...OUTPUT_FLAGS,
    ...RATING_OPTIONS,
    ...DETAILS_FLAG,
    ...PLAY_FLAGS,
    ...POOLS_FLAGS,
  },
  examples: [
    'arena run greedy random alphabeta:depth=2 --games 600',
    'arena run mcts:playouts=20/80/320 --game trigony --size 3x3 --players 3',
    'arena run greedy random --game trigony --size 3x3/5x5 --players 2/4',
  ],
  action: (flags, bots: string[], command) =>
    withConfig(flags, bots, command, (options) => playAndPresent(TOURNAMENT, TOURNAMENT_PRESENTATION, options)),
});
