import { counted, percent, signed } from '../base/numerals.ts';
import { describeSilentBots } from '../match/limits.ts';
import type { PoolRatings } from '../stats/pool.ts';
import { describeRepetition } from './repetition.ts';

const MOST_LISTED = 5;

/** What a reader of the ratings must know besides the forfeits, as plain sentences. They hold bots' labels unescaped. */
export function ratingNotices(pool: PoolRatings): string[] {
  const { ratings, groups, duplicates, contradictions, cycles } = pool;
  const notices = ratings.length > 1 || pool.anchors.length > 0 ? [origin(pool)] : [];
  if (pool.rankBy === 'win') notices.push('Ranked by win: all seats but the winners tie.');
  if (ratings.length === 1) notices.push('This bot met no other, so its rating says nothing.');
  if (ratings.some(({ bound }) => bound !== null)) {
    notices.push(
      'A figure with > or < is only a bound: one side took every point, so the true gap may be any amount larger.',
    );
  }
  if (groups.length > 1) {
    notices.push(`These ${groups.length} groups never met and are rated apart: do not compare figures across groups.`);
  }
  notices.push(...seatNotices(pool));
  const { unlisted, uncheckedGames } = pool;
  if (unlisted) {
    const rest = unlisted.leftOut > 0 ? `, and those of ${unlisted.leftOut} further off are left out` : '';
    notices.push(`The games of ${counted(unlisted.counted, 'unlisted version')} count too${rest}.`);
  }
  if (uncheckedGames) notices.push(`Unchecked: ${counted(uncheckedGames, 'game')} came as results without moves.`);
  const silent = ratings.filter(({ limits, nodesPerMove }) => limits.nodes !== null && nodesPerMove === null);
  if (silent.length > 0) notices.push(describeSilentBots(silent.map(({ bot }) => bot)));
  if (duplicates > 0) {
    const share = pool.duplicateShare < 0.001 ? 'under 0.1%' : percent(pool.duplicateShare);
    notices.push(`Duplicates: ${counted(duplicates, 'game')} (${share}) repeated an earlier one move for move.`);
  }
  const repetition = describeRepetition(pool);
  if (repetition) notices.push(`${repetition} Every game counts in the ratings, and the intervals allow for that.`);
  for (const { bot, opponent, score, expected } of contradictions.slice(0, MOST_LISTED)) {
    notices.push(
      `Contradiction: ${bot} scores ${percent(score)} against ${opponent}; the ratings predict ${percent(expected)}.`,
    );
  }
  if (contradictions.length > MOST_LISTED) {
    notices.push(`--json lists ${counted(contradictions.length - MOST_LISTED, 'more contradiction')}.`);
  }
  for (const cycle of cycles.slice(0, MOST_LISTED)) notices.push(`Cycle: ${[...cycle, cycle[0]].join(' beats ')}.`);
  return notices;
}

function seatNotices({ unevenSeats, seats }: PoolRatings): string[] {
  if (!unevenSeats) return [];
  const { confounded } = unevenSeats;
  if (confounded.length === 0) {
    const worth = `Seat 0 is worth ${signed(seats[0].elo, 0)} Elo`;
    return [`The seats were shared unevenly. ${worth}, which the ratings allow for and the wins and scores do not.`];
  }
  const others = confounded.length - MOST_LISTED;
  const bots = confounded.slice(0, MOST_LISTED).join(', ') + (others > 0 ? ` and ${others} more` : '');
  const remedy =
    seats.length === 0
      ? 'If the results name the winner first, list the seats in their order of play.'
      : 'Add games with the seats changed.';
  return [`Seat and strength cannot be told apart for ${bots}, and the intervals allow for that. ${remedy}`];
}

function origin({ anchors, ratings, groups }: PoolRatings): string {
  const measured = ratings.filter(({ bound }) => bound === null).length;
  const which = measured > 1 && measured < ratings.length ? 'the bots without a bound' : 'the bots';
  if (anchors.length === 0) return `Elo 0 is the mean of ${which}${groups.length > 1 ? ' in each group' : ''}.`;
  const fixed = anchors.map(({ bot, elo }) => `${bot} = ${elo}`).join(', ');
  const others = groups.length > anchors.length ? ' In a group without one, Elo 0 is the mean.' : '';
  return anchors.length === 1
    ? `Anchor: ${fixed}. Intervals are for the difference from it.${others}`
    : `Anchors: ${fixed}. Intervals are for the difference from the group's anchor.${others}`;
}
