import { HOPELESS_FORFEITS } from '../base/defaults.ts';
import { counted, decimal, signed } from '../base/numerals.ts';
import { describeLlr } from '../procedures/sprt.ts';
import type { SprtResult } from '../procedures/sprt.ts';
import type { SprtSettings, SprtStatus } from '../stats/sprt.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { describeRepetition, MORE_OPENINGS } from './repetition.ts';
import { paragraph } from './table.ts';

/** The figures of a test, line by line, without its verdict. */
export function sprtFigures(status: SprtStatus, { elo0, elo1, alpha, beta, model }: SprtSettings): string[] {
  const { games, rounds, counts, identicalRounds } = status;
  const repetition = describeRepetition(status);
  return [
    `SPRT: ${elo0} against ${elo1} ${model} Elo, alpha ${alpha}, beta ${beta}`,
    `Played: ${counted(games, 'game')} in ${counted(rounds, 'round')}`,
    ...(repetition ? [`${repetition} The interval and the LLR allow for that.`] : []),
    ...(identicalRounds > 0 ? [`Rounds with the same moves in every game: ${identicalRounds}`] : []),
    `Rounds by score, worst first: ${counts.join(',')}`,
    ...(rounds > 0 ? [describeLead(status)] : []),
    describeLlr(status),
  ];
}

export function renderSprtFigures(status: SprtStatus, settings: SprtSettings): string {
  return sprtFigures(status, settings)
    .map((line) => paragraph(line))
    .join('\n');
}

/** The figures, then the verdict and why. */
export function renderSprt(status: SprtStatus, settings: SprtSettings): string {
  return `${renderSprtFigures(status, settings)}\n${paragraph(explainVerdict(status, settings))}`;
}

function describeLead({ elo, low, high, counts, rounds }: SprtStatus): string {
  if (counts.at(-1) === rounds) return `Elo: ${signed(low, 1)} or more (a bound: the candidate took every point)`;
  if (counts[0] === rounds) return `Elo: ${signed(high, 1)} or less (a bound: the candidate took no point)`;
  return `Elo: ${signed(elo, 1)} (95% interval ${decimal(low, 1)} to ${decimal(high, 1)})`;
}

export function explainVerdict(status: SprtStatus, { elo0, elo1, model }: SprtSettings): string {
  const { verdict, reason, rounds, identicalRounds, forfeits } = status;
  const favours = (elo: number, other: number): string =>
    `the games favour a lead of ${elo} ${model} Elo over one of ${other}.`;
  if (verdict === 'pass') return `Pass: ${favours(elo1, elo0)}`;
  if (verdict === 'fail') {
    return reason === 'forfeits'
      ? `Fail: the candidate has forfeited ${HOPELESS_FORFEITS} games and finished none.`
      : `Fail: ${favours(elo0, elo1)}`;
  }
  if (reason === 'forfeits') {
    return (
      `Inconclusive: the candidate's lead rests on the baseline's ${counted(forfeits.baseline, 'forfeit')}. Had it lost ` +
      'those games, it would not pass. Mend the baseline, or accept its forfeits with --keep-going.'
    );
  }
  if (rounds > 0 && identicalRounds === rounds) {
    return (
      `Inconclusive: the two bots played identical moves in ${counted(status.games, 'game')}. Check that the candidate ` +
      'holds your change. If that seldom affects a move, give a book of positions where it does.'
    );
  }
  if (reason === 'duplicates') {
    return `Inconclusive: the openings are used up, so more games would add next to no evidence. ${MORE_OPENINGS} Bounds that lie further apart need fewer.`;
  }
  return 'Inconclusive: the test needs more games.';
}

export const SPRT_PRESENTATION: Presentation<SprtResult> = {
  title: 'test',
  render: (result) =>
    [
      paragraph(`${result.candidate} against ${result.baseline}`),
      renderSprtFigures(result, result),
      ...renderForfeits(result.forfeitsByBot),
      paragraph(explainVerdict(result, result)),
    ].join('\n'),
  remarks(result, audience) {
    const { run, games, verdict, reason, finished, ending } = result;
    const canGoOn = ending === 'finished' && !finished && verdict === 'inconclusive';
    return [
      ...(audience.output === 'json' && reason !== null ? [paragraph(explainVerdict(result, result))] : []),
      ...(canGoOn ? [`To play more: ${audience.resumeLine(run, '--games', 2 * games)}`] : []),
    ];
  },
  verdictOf: ({ verdict }) => verdict,
};
