import type { Link } from './bradley-terry.ts';
import { emptyGraph, reach } from './groups.ts';
import type { Model } from './model.ts';
import type { Contradiction } from './pool.ts';
import { logistic, normalTail, rounded } from './scale.ts';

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
  const { links, strengths } = model;
  const isRare = (z: number): boolean => 2 * normalTail(z) * links.length < FALSE_ALARM;
  const differs = (link: Link, score: number): boolean => {
    const { rated } = link;
    const z = Math.abs(rated.points - score * rated.comparisons) / Math.sqrt(rated.scatter(score) + 1);
    return isRare(z) && isRare(z / Math.sqrt(model.designEffect(link)));
  };
  const beats = emptyGraph(labels.length);
  const upsets: [winner: number, loser: number][] = [];
  const contradictions: Contradiction[] = [];
  for (const link of links) {
    const { first, second, games, rated } = link;
    const firstScore = rated.points / rated.comparisons;
    const firstExpected = logistic(strengths[first] - strengths[second]);
    const [winner, loser] = firstScore > 0.5 ? [first, second] : [second, first];
    const isDecided = differs(link, 0.5);
    const isUpset = isDecided && rounded(strengths[winner] - strengths[loser], 6) <= 0;
    if (isDecided) beats[winner].push(loser);
    if (isUpset) upsets.push([winner, loser]);
    if (!isUpset && (Math.abs(firstScore - firstExpected) < NOTABLE_GAP || !differs(link, firstExpected))) continue;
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
