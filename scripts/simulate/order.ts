// How often a run under several sets of rules names a change of order that is none, and how often a true one.
import { percent } from '../../src/base/numerals.ts';
import { Rng } from '../../src/games/rng.ts';
import { orderChanges } from '../../src/stats/order.ts';
import type { Study } from './studies.ts';
import { ladder, shareOf, take, World } from './world.ts';

const [BOTS, POOLS, GAMES] = [4, 6, 400];

/** By pool, the spread of the bots. With one clear order, any false lead elsewhere is a false change. */
const CASES = [
  { what: 'equal everywhere', spreads: [], isChange: false },
  { what: 'far apart in one pool, equal in the others', spreads: [900], isChange: false },
  { what: 'the best and the worst swap a lead of 250', spreads: [250, -250], isChange: true },
];

export const order: Study = {
  titles: ['The bots', 'A change is named'],
  trials: 500,
  *rows(seats, trials, seed) {
    for (const [index, { what, spreads, isChange }] of CASES.entries()) {
      const rng = new Rng(seed, seats, index);
      const share = shareOf(Array.from({ length: trials }), () => {
        const worlds = Array.from(
          { length: POOLS },
          (_, at) => new World(ladder(BOTS, spreads.at(at) ?? 0), seats, rng),
        );
        const pools = worlds.map((world) => world.pool([world.play(take(world.roundRobin(), GAMES / seats))]));
        return orderChanges(pools).length > 0;
      });
      yield { cells: [what, percent(share)], holds: isChange ? share >= 0.8 : share <= 0.05 };
    }
  },
};
