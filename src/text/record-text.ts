import { counted, joinScores, signed } from '../base/numerals.ts';
import type { State } from '../games/contract.ts';
import { scoresOf } from '../games/features.ts';
import { gameOf, stateAfter } from '../games/index.ts';
import { endsGame, resultOf, shortHash, type GameRecord, type MoveNote } from '../match/record.ts';
import { describeConditions } from '../match/settings.ts';
import { stepsOf } from '../match/timeline.ts';
import { paragraph, columnsOf, renderTable } from './table.ts';
import { printable, printableLines } from './terminal.ts';

/** Such as "greedy wins" or "draw; random forfeits (timeout)". */
export function describeResult({ seats, ranks, forfeits }: GameRecord): string {
  const first = ranks.indexOf(1);
  const result = resultOf(ranks, first) === 'win' ? `${seats[first]} wins` : 'draw';
  return [result, ...forfeits.map(({ seat, reason }) => `${seats[seat]} forfeits (${reason})`)].join('; ');
}

export function describeNote({ eval: evaluation, nodes, ms, note }: Omit<MoveNote, 'ply'>): string {
  const parts = [
    evaluation === undefined ? '' : `eval ${Number(evaluation.toFixed(2))}`,
    nodes === undefined ? '' : counted(Math.round(nodes), 'node'),
    ms === undefined ? '' : `${Number(ms.toPrecision(3))} ms`,
    note ?? '',
  ];
  return parts.filter((part) => part !== '').join(', ');
}

/** The board, with each triangle or area shown as its owner's seat, and a line on the state of the game. */
export function renderPosition(state: State): string {
  const next = state.isOver() ? 'the game is over' : `seat ${state.turn} to move`;
  return `${printableLines(state.toText())}\n\nAfter ${counted(state.ply, 'move')}: ${joinScores(scoresOf(state))}, ${next}.`;
}

function renderMoves(record: GameRecord): string {
  const rows = stepsOf(record).map(({ seat, move, gain, scores, origin, note }, ply) => {
    const remark = { opening: 'opening', referee: 'by the referee', player: note ? describeNote(note) : null }[origin];
    return [ply, seat, move, gain === 0 ? null : signed(gain, 0), joinScores(scores), remark];
  });
  const columns = columnsOf(['Ply', 'Seat', 'Move', 'Gain', 'Scores', 'Note'], ['Move', 'Note']);
  return renderTable(columns, rows, 'table');
}

function renderForfeits(record: GameRecord): string[] {
  const sequel = `From there the referee ${gameOf(record).standInRule} for that seat.`;
  return record.forfeits.map((forfeit) => {
    const { seat, ply, reason, detail } = forfeit;
    return [
      printable(`Seat ${seat} (${record.seats[seat]}) forfeits at ply ${ply}: ${reason}`),
      ...detail.split('\n').map((line) => `  ${printable(line)}`),
      ...(endsGame(record, forfeit) ? [] : [sequel]),
    ].join('\n');
  });
}

/** A whole game: its seats, its moves with running scores, and the board after `ply` moves. */
export function renderRecord(record: GameRecord, ply = record.moves.length): string {
  const { id, run, index, seats, bots, scores, ranks } = record;
  const columns = columnsOf(['Seat', 'Bot', 'Version', 'Score', 'Rank']);
  const rows = seats.map((label, seat) => [seat, label, shortHash(bots[seat].hash), scores[seat], ranks[seat]]);
  return [
    paragraph(`Game ${id} (run ${run}, index ${index}): ${describeConditions(record)}`),
    renderTable(columns, rows, 'table'),
    renderMoves(record),
    ...renderForfeits(record),
    renderPosition(stateAfter(record, record.moves.slice(0, ply))),
    paragraph(`Result: ${describeResult(record)}.`),
  ].join('\n\n');
}
