// Whether one version of a bot is weaker than the one before, as one of many such questions.
import type { HeadToHead } from './head-to-head.ts';
import { normalQuantile, type EloEstimate } from './scale.ts';
import { correctedScatter, sumsOf } from './score.ts';

const FALSE_ALARMS = 0.05;
/** A comparison's games are doubled while it is in doubt, so it is judged so many times at most. */
export const LOOKS = 5;
/** A drop is in doubt while the 95% interval holds a loss of so many Elo, or lies below 0 without being sure. */
const DOUBTFUL_ELO = 50;
/** Once the average game has been played so often, more of them tell nothing. */
const USED_UP_REPEATS = 4;

/** The standard errors by which a drop must show. The allowance is shared among all comparisons and all their looks. */
export function sureLevel(comparisons: number): number {
  return normalQuantile(FALSE_ALARMS / (LOOKS * Math.max(1, comparisons)));
}

export interface DropFinding {
  readonly lead: EloEstimate;
  readonly finding: 'drop' | 'doubt' | 'none';
  readonly isUsedUp: boolean;
}

/** Of the newer version's rounds. The scatter is taken around an even score, so a few rounds or openings can never be sure. */
export function judgeDrop(rounds: HeadToHead, z: number): DropFinding {
  const { repetition, games, log } = rounds;
  const [lead, scores] = [rounds.lead('played', true), rounds.scores('played')];
  const sums = sumsOf(scores);
  const corrected = repetition.isAbsent ? 0 : correctedScatter(scores, repetition, 0.5, z).scatter;
  const isUsedUp = games > USED_UP_REPEATS * log.differentGames;
  if (sums.comparisons / 2 - sums.points > z * Math.sqrt(Math.max(sums.scatter(0.5), corrected)))
    return { lead, finding: 'drop', isUsedUp };
  return { lead, finding: lead.low < -DOUBTFUL_ELO || lead.high < 0 ? 'doubt' : 'none', isUsedUp };
}
