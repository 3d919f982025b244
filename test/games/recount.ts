// Scores worked out straight from the rules, sharing none of the bit tricks under test.
import { duelGeometry } from '../../src/games/duel/geometry.ts';
import type { AnyState } from '../../src/games/index.ts';
import type { TrigonyState } from '../../src/games/trigony/state.ts';

function recountDuel(state: AnyState) {
  const scores = Array(state.rules.players).fill(0);
  const drawn = new Set<string>();
  const closed = () =>
    duelGeometry.triangles.filter(({ posts: [a, b, c] }) =>
      [`${a} ${b}`, `${a} ${c}`, `${b} ${c}`].every((edge) => drawn.has(edge)),
    ).length;
  state.history.forEach((move, ply) => {
    const before = closed();
    const { posts } = duelGeometry.bands[move];
    for (const index of [0, 1, 2]) drawn.add(`${posts[index]} ${posts[index + 1]}`);
    scores[ply % scores.length] += closed() - before;
  });
  return scores;
}

function recountTrigony(state: TrigonyState) {
  const scores = Array(state.rules.players).fill(0);
  const owners = new Map(state.history.map((move, ply) => [move, ply % scores.length]));
  owners.delete(state.passMove);
  const counted = new Set<number>();
  for (const [area, seat] of owners) {
    if (area % 4 === 0 && [1, 2, 3].every((side) => owners.get(area + side) === seat)) scores[seat] += 16;
    if (counted.has(area)) continue;
    const chain = new Set([area]);
    for (const member of chain) {
      counted.add(member);
      for (const next of state.neighbours(member)) if (owners.get(next) === seat) chain.add(next);
    }
    scores[seat] += chain.size === 1 ? state.rules.lone : chain.size ** 2;
  }
  return scores;
}

export function recount(state: AnyState): number[] {
  return state.game === 'duel' ? recountDuel(state) : recountTrigony(state);
}
