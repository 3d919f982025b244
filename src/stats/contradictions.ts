import { emptyGraph, reach } from './groups.ts';
import type { Model } from './model.ts';
import type { Contradiction } from './pool.ts';
import { normalTail, rounded } from './scale.ts';

/** The chance that a pool which follows its ratings gets any notice at all. */
const FALSE_ALARM = 0.05;
/** With enough games every pair departs from the model; a departure is only worth a notice from this score up. */
const NOTABLE_GAP = 0.1;
const MAX_CYCLES = 20;

/** Pairs whose results go against the strengths, the largest gap first, and circles of bots that beat each other. */
export function findContradictions(
  model: Model,
  labels: readonly string[],
): { contradictions: Contradiction[]; cycles: string[][] } {
  const { links, strengths, pairTests } = model;
  const isRare = (z: number): boolean => 2 * normalTail(Math.abs(z)) * links.length < FALSE_ALARM;
  const beats = emptyGraph(labels.length);
  const upsets: [winner: number, loser: number][] = [];
  const contradictions: Contradiction[] = [];
  for (const [link, { first, second, games, rated }] of links.entries()) {
    const firstScore = rated.points / rated.comparisons;
    const lead = strengths[first] - strengths[second];
    const firstExpected = pairTests.expectedScore(link, lead);
    const overEquals = pairTests.excess(link, 0);
    const [winner, loser] = overEquals > 0 ? [first, second] : [second, first];
    const isDecided = isRare(overEquals);
    const isUpset = isDecided && rounded(strengths[winner] - strengths[loser], 6) <= 0;
    if (isDecided) beats[winner].push(loser);
    if (isUpset) upsets.push([winner, loser]);
    if (!isUpset && (Math.abs(firstScore - firstExpected) < NOTABLE_GAP || !isRare(pairTests.excess(link, lead))))
      continue;
    const [bot, opponent, score, expected] =
      firstScore > firstExpected
        ? [first, second, firstScore, firstExpected]
        : [second, first, 1 - firstScore, 1 - firstExpected];
    contradictions.push({
      bot: labels[bot],
      opponent: labels[opponent],
      games,
      score: rounded(score, 4),
      expected: rounded(expected, 4),
    });
  }
  contradictions.sort((a, b) => b.score - b.expected - (a.score - a.expected));

  // No order of bots fits a cycle, so every cycle holds an upset.
  const cycles = new Map<string, string[]>();
  for (const [winner, loser] of upsets) {
    if (cycles.size === MAX_CYCLES) break;
    const before = reach(beats, loser);
    if (!before.has(winner)) continue;
    const cycle = [winner];
    while (cycle[0] !== loser) cycle.unshift(before.get(cycle[0])!);
    cycle.push(...cycle.splice(0, cycle.indexOf(Math.min(...cycle))));
    cycles.set(
      cycle.join(),
      cycle.map((bot) => labels[bot]),
    );
  }
  return { contradictions, cycles: [...cycles.values()] };
}
