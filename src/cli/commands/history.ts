import { HISTORY, HISTORY_OPTIONS } from '../../procedures/history/history.ts';
import { HISTORY_PRESENTATION } from '../../text/history.ts';
import { defineCommand } from '../define.ts';
import { OUTPUT_FLAGS, PLAY_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default defineCommand({
  argument: ['<bot>', 'a module or a manifest in a git repository'],
  flags: { ...HISTORY_OPTIONS, ...OUTPUT_FLAGS, ...PLAY_FLAGS },
  examples: ['arena history ./my-bot.ts', 'arena history ./my-bot.ts --revisions v1.0..HEAD --games 400'],
  action: (flags, bot: string) => playAndPresent(HISTORY, HISTORY_PRESENTATION, { ...flags, bot }),
});
