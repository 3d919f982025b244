import { relative } from 'node:path';
import { counted, grouped, percent, signed } from '../base/numerals.ts';
import type { DiffResult } from '../procedures/diff/diff.ts';
import type { Tally } from '../procedures/diff/moves.ts';
import type { Gain } from '../procedures/diff/phases.ts';
import type { Phase } from '../procedures/diff/study.ts';
import type { JudgedPosition } from '../procedures/diff/verdicts.ts';
import { isStop, type Stop } from '../procedures/steps.ts';
import { boardsAfter } from './boards.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { columnsOf, csvOf, paragraph, renderTable, type OutputFormat } from './table.ts';

const POSITIONS_LISTED = 5;
const LONGEST_NAME = 16;
/** Costs within this share of each other are about the same. */
const CLOSE = 0.1;

const pliesOf = ({ from, to }: Phase): string => (to > from ? `${from} to ${to - 1}` : 'none');
const decimalsOf = (points: number): number => (Math.abs(points) < 10 ? 2 : Math.abs(points) < 100 ? 1 : 0);
const inPoints = (points: number): string => signed(points, decimalsOf(points));
const rangeOf = ({ low, high }: Gain): string => `${inPoints(low)} to ${inPoints(high)}`;
const isSure = ({ low, high }: Gain): boolean => low > 0 || high < 0;

/** Long labels would drown the sentences. */
function withShortNames(result: DiffResult): DiffResult {
  return result.bots.every(({ length }) => length <= LONGEST_NAME) ? result : { ...result, bots: ['A', 'B'] };
}

function describeShare({ changed, moves }: Tally): string {
  const share = changed > 0 && changed < moves / 1000 ? 'under 0.1%' : percent(changed / moves);
  return `${grouped(changed)} of ${counted(moves, 'position')} (${share})`;
}

export function describeVerdict({ a, b, gain, proved }: JudgedPosition): string {
  if (gain === 0) return proved ? 'equally good (proved)' : 'no sure difference';
  return `${gain > 0 ? a : b} is better by ${counted(Math.abs(gain), 'point')} (${proved ? 'proved' : 'estimated'})`;
}

export function phasesTable({ phases, whole, ...all }: DiffResult, format: OutputFormat): string {
  const rowOf = (name: string, part: Gain & Tally): string[] => [
    name,
    part.moves > 0 ? percent(part.changed / part.moves) : '',
    inPoints(part.gain),
    rangeOf(part),
  ];
  const rows = [
    ...phases.map((phase) => rowOf(pliesOf(phase), phase)),
    ...(whole ? [rowOf('all', { ...all, ...whole })] : []),
  ];
  return renderTable(columnsOf(['Plies', 'Changed', 'Gain', '95% interval'], ['Plies']), rows, format);
}

function positionsTable({ bots, positions }: DiffResult, format: OutputFormat): string {
  const rows = positions
    .slice(0, POSITIONS_LISTED)
    .map((each) => [each.game, each.moves.length, each.a, each.b, describeVerdict(each)]);
  return renderTable(columnsOf(['Game', 'Ply', ...bots, 'Verdict'], [...bots, 'Verdict']), rows, format);
}

function onMoves({ bots, moves, changed, repeats, positions }: DiffResult): string[] {
  const [a, b] = bots;
  if (moves === 0) return [`${a} and ${b} have no position in which both answered.`];
  const wins = (sign: number): number => positions.filter(({ gain }) => Math.sign(gain) === sign).length;
  return [
    changed === 0
      ? `${a} and ${b} chose the same move in all ${counted(moves, 'position')}.`
      : `${a} and ${b} chose different moves in ${describeShare({ moves, changed })}.`,
    ...repeats.flatMap((again, bot) =>
      again.changed === 0
        ? []
        : `${bots[bot]} disagrees with itself: asked again, it chose another move in ${describeShare(again)}, so differences may be chance.`,
    ),
    ...(positions.length === 0
      ? []
      : [
          `Of ${counted(positions.length, 'judged difference')}, ${a} surely has the better move in ${wins(1)}, and ${b} in ${wins(-1)}.`,
        ]),
  ];
}

function onPhases({ bots: [a, b], phases, whole, games }: DiffResult): string[] {
  if (!whole) return ['No game was free of forfeits, so the phases could not be measured.'];
  const claim = (part: Gain, where: string): string =>
    `${where}, ${a} ${part.gain > 0 ? 'gains' : 'loses'} ${Math.abs(part.gain).toFixed(decimalsOf(part.gain))} points a game against ${b} (${rangeOf(part)}).`;
  const sure = phases.filter(isSure);
  const left = games - whole.games;
  return [
    ...sure.map((phase) => claim(phase, `In plies ${pliesOf(phase)}`)),
    ...(sure.length < phases.length ? [`No ${sure.length > 0 ? 'other ' : ''}phase shows a sure gain or loss.`] : []),
    isSure(whole)
      ? claim(whole, 'Over the whole game')
      : `Over the whole game, neither surely gains (${rangeOf(whole)} points).`,
    ...(left > 0 ? [`These figures leave out ${counted(left, 'game')} with a forfeit.`] : []),
  ];
}

function onCost({ bots: [a, b], cost }: DiffResult): string[] {
  if (!cost) return ['Too few games were free of forfeits to measure the cost.'];
  const claim = (noun: string, ratio: number, low: number, high: number): string => {
    const isClose = low > 1 - CLOSE && high < 1 + CLOSE;
    if (!isClose && (low > 1 || high < 1)) return `${a} takes ${ratio} times the ${noun} of ${b} (${low} to ${high}).`;
    return `Their ${noun} ${isClose ? 'is about the same' : 'does not surely differ'} (${low} to ${high} times).`;
  };
  return [
    claim('CPU time', cost.time, cost.low, cost.high),
    claim('memory', cost.memory, cost.memoryLow, cost.memoryHigh),
    ...(cost.nodes === null ? [] : [`The ratio of their reported nodes is ${cost.nodes}.`]),
  ];
}

/** The forfeits, and then the closing sentences. */
export function renderConclusions(result: DiffResult, format: OutputFormat): string {
  const unstored = renderForfeits(result.unstoredForfeits, format);
  const short = withShortNames(result);
  return [
    ...renderForfeits(result.forfeitsByBot, format),
    ...(unstored.length > 0 ? ['When a bot was asked again or took a game over:', ...unstored] : []),
    ...(short === result ? [] : [paragraph(`A is ${result.bots[0]}, and B is ${result.bots[1]}.`, format)]),
    ...[onMoves, onPhases, onCost].map((sentences) => paragraph(sentences(short).join(' '), format)),
  ].join('\n\n');
}

function renderDiff(result: DiffResult | Stop, format: OutputFormat): string {
  if (isStop(result)) return 'The comparison is not finished.';
  const { bots, positions, phases } = result;
  if (format === 'csv') return csvOf(['from', 'to', 'moves', 'changed', 'gain', 'low', 'high'], phases);
  const boards = positions.slice(0, 1).map(({ game, moves, a, b }) => {
    const text = `Game ${game}, ply ${moves.length}\n${boardsAfter(result, moves, [
      [bots[0], a],
      [bots[1], b],
    ])}`;
    return format === 'markdown' ? text.replaceAll(/^/gm, '    ') : text;
  });
  return [
    ...boards,
    ...(positions.length > 0 ? [positionsTable(withShortNames(result), format)] : []),
    ...(phases.length > 0 ? [phasesTable(result, format)] : []),
    renderConclusions(result, format),
  ].join('\n\n');
}

function remarksOn(result: DiffResult | Stop): string[] {
  if (isStop(result) || !result.out) return [];
  const { positions, passedBy } = result.out;
  const file = relative('.', result.out.file);
  if (passedBy === undefined) return [`Wrote ${file}`];
  if (positions === 0)
    return [`The judge found no sure mistake for a suite, so ${file} was not written. Raise --judge or --games.`];
  return [
    `Wrote ${file} with ${counted(positions, 'position')}, which ${passedBy} passes. Run it with "arena regress" and --bot.`,
  ];
}

export const DIFF_PRESENTATION: Presentation<DiffResult | Stop> = {
  title: 'diff',
  render: renderDiff,
  remarks: remarksOn,
};
