import type { Analyzed } from '../analysis/analyze.ts';
import type { EndgameAnalysis } from '../analysis/analyze-endgames.ts';
import { counted, decimal, percent } from '../base/numerals.ts';
import type { BotForfeits, GameRecord } from '../match/record.ts';
import { renderForfeits } from './forfeits.ts';
import { describeResult } from './record-text.ts';
import { columnsOf, paragraph, renderTable, type OutputFormat } from './table.ts';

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
  if (!losing) return 'No move of a bot lost the game.';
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
  const legend = "Margin is the mover's final lead after the best move; loss is what the move played gave away of it.";
  const outcome = `Result: ${describeResult(record)}. ${describeLosingMove(record, analysis)}`;
  return withProse(renderTable(columns, rows, format), [legend, outcome], analysis.forfeitsByBot, format);
}

export function renderAccuracy(
  { games, bots, forfeitsByBot }: EndgameAnalysis,
  exact: number,
  format: OutputFormat,
): string {
  const columns = columnsOf(
    ['Bot', 'Loss/move', '95% interval', 'Moves', 'Perfect', 'Worst move'],
    ['Bot', 'Worst move'],
  );
  const rows = bots.map(({ bot, moves, mistakes, lossPerMove, low, high, worst }) => [
    bot,
    decimal(lossPerMove, 3),
    low === null || high === null ? null : `${decimal(low, 3)} to ${decimal(high, 3)}`,
    moves,
    percent(1 - mistakes / moves),
    worst && `${worst.loss} in game ${worst.id}, ply ${worst.ply}`,
  ]);
  const legend = `Points lost against perfect play in ${counted(games, 'game')}, in positions with 2 to ${exact} legal bands.`;
  return withProse(renderTable(columns, rows, format), [legend], forfeitsByBot, format);
}
