import { defineBot, type AnyState, type Bot, type GameName, type Player } from 'triangle-arena';
import { setup } from './bundled-kernel.ts';
import { isForeign } from './engine.ts';
import { leveledPlayer } from './leveled.ts';

/** Each level's strength, as `arena calibrate` found it: see results/levels-*.json. */
const STRENGTHS: Readonly<Record<GameName, readonly number[]>> = {
  duel: [0, 10.2, 19.9, 29.3, 38.6, 52, 60, 66.5, 74.3, 100],
  trigony: [0, 12.2, 25.3, 37.8, 48.8, 55.9, 63.3, 71.7, 83.5, 100],
};

/** Level 1 to 10. */
export function levelBot(level: number, description: string): Bot {
  return defineBot({
    name: `level${level}`,
    description,
    games: ['duel', 'trigony'],
    setup,
    create(context) {
      let player: Player<AnyState> | undefined;
      return {
        choose(state, limits) {
          // A bot that wraps a level may bring it to any game.
          if (isForeign(state)) throw new Error(`level${level} does not play ${state.game}. Use "leveled" there.`);
          return (player ??= leveledPlayer(context, STRENGTHS[state.game][level - 1])).choose(state, limits);
        },
      };
    },
  });
}
