import type { Analyzed } from '../analysis/analyze.ts';
import type { Accuracy, RunAnalysis } from '../analysis/analyze-run.ts';
import { counted, decimal, percent } from '../base/numerals.ts';
import type { State } from '../games/contract.ts';
import { describePool } from '../games/index.ts';
import type { JudgedValue } from '../match/judgement.ts';
import type { BotForfeits, GameRecord } from '../match/record.ts';
import { renderForfeits } from './forfeits.ts';
import { describeResult, renderPosition } from './record-text.ts';
import { columnsOf, paragraph, renderTable, type Cell, type OutputFormat } from './table.ts';

/** CSV is the table alone. */
function withProse(
  table: string,
  sentences: readonly string[],
  forfeits: readonly BotForfeits[],
  format: OutputFormat,
): string {
  if (format === 'csv') return table;
  return [table, ...sentences.map((text) => paragraph(text, format)), ...renderForfeits(forfeits, format)].join('\n\n');
}

function describeLosingMove({ seats }: GameRecord, { moves, losingPly }: Analyzed): string {
  const losing = moves.find(({ ply }) => ply === losingPly);
  if (!losing) return 'No single move was found to have lost the game.';
  const { ply, seat, move, best, loss, proved } = losing;
  const cost = `${proved ? '' : 'about '}${counted(loss, 'point')}`;
  return `The losing move${proved ? '' : ', by estimate'}: ${seats[seat]} played ${move} at ply ${ply}, ${cost} worse than ${best}.`;
}

export function renderAnalysis(record: GameRecord, analysis: Analyzed, format: OutputFormat): string {
  const columns = columnsOf(
    ['Ply', 'Seat', 'Bot', 'Move', 'Loss', 'Better', 'Margin', 'Basis'],
    ['Bot', 'Move', 'Better', 'Basis'],
  );
  const rows = analysis.moves.map(({ ply, seat, move, best, loss, margin, proved }) => [
    ply,
    seat,
    record.seats[seat],
    move,
    loss,
    loss > 0 ? best : null,
    margin,
    proved ? 'proved' : 'estimate',
  ]);
  const legend =
    "Margin is the mover's final lead after the best move; loss is what the move played gave away of it. An estimated loss shows only where it is above the judge's noise.";
  const outcome = `Result: ${describeResult(record)}. ${describeLosingMove(record, analysis)}`;
  return withProse(renderTable(columns, rows, format), [legend, outcome], analysis.forfeitsByBot, format);
}

export function renderValues(state: State, values: readonly JudgedValue[], format: OutputFormat): string {
  if (values.length === 0 && format === 'table') return renderPosition(state);
  const rows = values.map(({ move, margin, noise, proved, mistake }) => [
    move,
    margin,
    proved ? null : noise,
    proved ? 'proved' : 'estimate',
    mistake ? 'mistake' : null,
  ]);
  const columns = columnsOf(['Move', 'Margin', 'Noise', 'Basis', 'Verdict'], ['Move', 'Basis', 'Verdict']);
  const legend = `Margin is the final lead of seat ${state.turn} after the move. A move is a mistake only where that is proved, or above the noise.`;
  const table = withProse(renderTable(columns, rows, format), [legend], [], format);
  return format === 'table' ? `${renderPosition(state)}\n\n${table}` : table;
}

function accuracyRow(
  bot: string,
  basis: string,
  { moves, mistakes, lossPerMove, low, high, worst }: Accuracy,
): Cell[][] {
  if (lossPerMove === null) return [];
  const interval = low === null || high === null ? null : `${decimal(low, 3)} to ${decimal(high, 3)}`;
  const worstMove = worst && `${worst.loss} in game ${worst.id}, ply ${worst.ply}`;
  return [[bot, decimal(lossPerMove, 3), interval, moves, percent(1 - mistakes / moves), worstMove, basis]];
}

/** `exact` is given where a sweep made all the proofs. */
export function renderAccuracy(analysis: RunAnalysis, exact: number | undefined, format: OutputFormat): string {
  const { games, bots, forfeitsByBot } = analysis;
  const proved = bots.flatMap((each) => accuracyRow(each.bot, 'proved', each));
  const estimated = bots.flatMap((each) => accuracyRow(each.bot, 'estimate', each.estimated));
  const columns = columnsOf(
    ['Bot', 'Loss/move', '95% interval', 'Moves', estimated.length > 0 ? 'Unmarked' : 'Perfect', 'Worst move', 'Basis'],
    ['Bot', 'Worst move', 'Basis'],
  );
  const reach = exact === undefined ? 'the endings that could be solved' : `positions with 2 to ${exact} legal bands`;
  const legend = [
    `${describePool(analysis)}, ${counted(games, 'game')}.`,
    proved.length > 0 && `Proved: points lost against perfect play in ${reach}.`,
    estimated.length > 0 && "Estimate: points lost in mistakes above the judge's noise. Smaller ones go unseen.",
  ];
  const table = renderTable(columns, [...proved, ...estimated], format);
  return withProse(table, [legend.filter(Boolean).join(' ')], forfeitsByBot, format);
}
