import { describeLlr } from '../lab/sprt.ts';
import { counted, decimal, signed } from '../numerals.ts';
import { DUPLICATE_ROUNDS_IN_A_ROW, type SprtSettings, type SprtStatus } from '../stats/sprt.ts';
import { paragraph } from './prose.ts';

/** The figures of a test, then its verdict and why. Without a line end after the last line. */
export function renderSprt(status: SprtStatus, settings: SprtSettings): string {
  const { elo0, elo1, alpha, beta, model } = settings;
  const { games, rounds, duplicateRounds, counts } = status;
  const leftOut = duplicateRounds > 0 ? `; ${counted(duplicateRounds, 'duplicate round')} not counted` : '';
  return [
    `SPRT: ${elo0} against ${elo1} ${model} Elo, alpha ${alpha}, beta ${beta}`,
    `Played: ${counted(games, 'game')} in ${counted(rounds, 'round')}${leftOut}`,
    `Rounds by score, worst first: ${counts.join(',')}`,
    ...(rounds > 0 ? [describeLead(status)] : []),
    describeLlr(status),
    explain(status, settings),
  ]
    .map((line) => paragraph(line))
    .join('\n');
}

function describeLead({ elo, low, high, counts, rounds, duplicateRounds }: SprtStatus): string {
  const countedRounds = rounds - duplicateRounds;
  if (counts.at(-1) === countedRounds)
    return `Elo: ${signed(low, 1)} or more (a bound: the candidate took every point)`;
  if (counts[0] === countedRounds) return `Elo: ${signed(high, 1)} or less (a bound: the candidate took no point)`;
  return `Elo: ${signed(elo, 1)} (95% interval ${decimal(low, 1)} to ${decimal(high, 1)})`;
}

function explain(
  { verdict, reason, rounds, identicalRounds }: SprtStatus,
  { elo0, elo1, model }: SprtSettings,
): string {
  const favours = (elo: number, other: number): string =>
    `the games favour a lead of ${elo} ${model} Elo over one of ${other}.`;
  if (verdict === 'pass') return `Pass: ${favours(elo1, elo0)}`;
  if (verdict === 'fail') return `Fail: ${favours(elo0, elo1)}`;
  if (rounds > 0 && identicalRounds === rounds) {
    return (
      `Inconclusive: the two bots played identical moves in ${counted(rounds, 'round')} out of as many, so no result ` +
      'can tell them apart. Check that the candidate holds your change.'
    );
  }
  if (reason === 'duplicates') {
    return (
      `Inconclusive: the last ${DUPLICATE_ROUNDS_IN_A_ROW} rounds were duplicates of earlier games, which add no ` +
      'evidence. Use more openings: raise --opening-plies, or give a larger --book.'
    );
  }
  return 'Inconclusive: the LLR has reached neither bound, so the test needs more games.';
}
