import { REPORTED_DIFF } from '../../pages/diff-file.ts';
import { DIFF_OPTIONS } from '../../procedures/diff/diff.ts';
import { DIFF_PRESENTATION } from '../../text/diff.ts';
import { defineCommand } from '../define.ts';
import { OUTPUT_FLAGS, PLAY_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default defineCommand({
  usage: '[options] <a> <b>',
  argument: ['[bots...]', "two bots; each gain and cost is the first's against the second"],
  flags: { ...DIFF_OPTIONS, ...OUTPUT_FLAGS, ...PLAY_FLAGS },
  examples: ['arena diff greedy random --games 40 --judge 5 --phases 15,30 --out diff.html'],
  action: (flags, bots: string[]) => playAndPresent(REPORTED_DIFF, DIFF_PRESENTATION, { ...flags, bots }),
});
