// Probes real bots whose flaws are known, each trial with a seed of its own.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../../src/base/numerals.ts';
import { runProbe, type Exploit } from '../../src/library/index.ts';
import { playingInProcess } from '../in-process.ts';
import { scratchFolder } from '../lib/arena.ts';

/** Grabs points, but for its slips. With a `salt` it has no chance in it, and with a `flaw` it may give up. */
const BOT = `import { defineBot, Rng } from 'triangle-arena';
export default defineBot({
  name: 'dial',
  params: { slip: { default: 0 }, salt: { default: 0 }, flaw: { default: 0 } },
  create({ params, rng: own, seat }) {
    const isFlawed = own.float() < params.flaw;
    return { choose(state) {
      const rng = params.salt ? new Rng(params.salt, state.key() % 2 ** 31) : own;
      const isDull = () => {
        const past = state.clone();
        while (past.ply > 0) {
          const move = past.moveAt(past.ply - 1);
          past.undo();
          if (past.turn !== seat && move !== past.legalMoves()[0]) return false;
        }
        return state.ply > 0;
      };
      if (rng.float() < params.slip) return state.randomMove(rng);
      const sign = isFlawed && isDull() ? -1 : 1;
      return rng.shuffle(state.legalMoves()).reduce((best, move) => sign * state.gain(move) > sign * state.gain(best) ? move : best);
    } };
  },
});`;

const isRepeat = ({ trick }: Exploit): boolean => trick.startsWith('repeat');

/** `isTrue` tells the exploits that the bots really have. */
const FIELDS: readonly { name: string; params: (seed: number) => string; isTrue?: (exploit: Exploit) => boolean }[] = [
  { name: 'three levels without a flaw', params: () => 'slip=0/0.3/1' },
  { name: 'a bot without chance', params: (seed) => `salt=${seed}`, isTrue: isRepeat },
  {
    name: 'a bot that gives up against the first move',
    params: () => 'flaw=1',
    isTrue: ({ trick }) => trick.includes('first move'),
  },
];

export const probe = {
  titles: ['Bots', 'False alarms', 'Flaw found'],
  trials: 60,
  async *rows(players: number, trials: number, seed: number): AsyncIterable<{ cells: string[]; holds: boolean }> {
    const folder = scratchFolder();
    const [bot, db] = ['dial.ts', 'arena.db'].map((name) => join(folder, name));
    writeFileSync(bot, BOT);
    for (const { name, params, isTrue } of FIELDS) {
      let [alarms, found] = [0, 0];
      for (let trial = 0; trial < trials; trial++) {
        const own = seed * trials + trial;
        const options = { bots: [`${bot}:${params(own)}`], players, seed: own, db, workers: 1 };
        const result = await playingInProcess(() => runProbe(options));
        if (!('exploits' in result)) throw new Error('A probe stopped early.');
        if (result.exploits.some((exploit) => !isTrue?.(exploit))) alarms++;
        if (isTrue && result.exploits.some(isTrue)) found++;
        rmSync(db);
      }
      yield {
        cells: [name, percent(alarms / trials), isTrue ? percent(found / trials) : ''],
        holds: alarms <= 0.05 * trials,
      };
    }
  },
};
