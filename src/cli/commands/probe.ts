import { PROBE, PROBE_OPTIONS } from '../../procedures/probe/probe.ts';
import { PROBE_PRESENTATION } from '../../text/probe.ts';
import { defineCommand } from '../define.ts';
import { OUTPUT_FLAGS, PLAY_FLAGS, POOLS_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

const { book: _book, openingPlies: _openingPlies, ...SETTING_FLAGS } = { ...PLAY_FLAGS, ...POOLS_FLAGS };

export default defineCommand({
  argument: ['<bot...>', 'bots, or a ladder file'],
  flags: { ...PROBE_OPTIONS, ...OUTPUT_FLAGS, ...SETTING_FLAGS },
  remark: 'Exit status: 0 if no trick works, and 1 if any does.',
  examples: ['arena probe ladder.json', 'arena probe level3 level5 --game trigony --size 7x5'],
  action: (flags, bots: string[]) => playAndPresent(PROBE, PROBE_PRESENTATION, { ...flags, bots }),
});
