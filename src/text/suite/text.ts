import { relative } from 'node:path';
import { counted } from '../../base/numerals.ts';
import type { Failure } from '../../procedures/regress/checks.ts';
import type { CheckResult, SuiteResult } from '../../procedures/regress/regress.ts';
import { isStop } from '../../procedures/steps.ts';
import { boardsAfter } from '../boards.ts';
import { renderForfeits } from '../forfeits.ts';
import type { Presentation } from '../presentation.ts';
import { paragraph, columnsOf, renderTable, type OutputFormat } from '../table.ts';
import { printable, printableLines } from '../terminal.ts';

/** In the terminal, only a check's first failures get boards. */
const BOARDS_SHOWN = 2;

type ExportedFailure = Failure & { readonly replay: string };
export type ReportedCheck = Omit<CheckResult, 'failures'> & { readonly failures: readonly ExportedFailure[] };

/** A result whose failures have their replays. */
export interface SuiteReport extends Omit<SuiteResult, 'checks'> {
  readonly checks: readonly ReportedCheck[];
}

function forkBoards({ record, fork }: Failure): string[] {
  if (!fork) return [];
  const { ply, expected } = fork;
  return [
    boardsAfter(record, record.moves.slice(0, ply), Object.entries({ Expected: expected, Played: record.moves[ply] })),
  ];
}

/** As plain text, with boards for the first so many. */
export function describeFailures({ failures }: ReportedCheck, boards = Infinity): string[] {
  return failures.flatMap((failure, at) => [
    `${printableLines(failure.message)}\nReplay: ${printable(relative('.', failure.replay))}`,
    ...(at < boards ? forkBoards(failure) : []),
  ]);
}

function hasDetails({ failures, forfeits }: ReportedCheck): boolean {
  return failures.length > 0 || forfeits > 0;
}

function checksTable({ checks }: SuiteReport, format: OutputFormat): string {
  const columns = columnsOf(['Result', 'Check', 'Bot', 'Finding']);
  const rows = checks.map(({ verdict, name, bot, summary }) => [verdict, name, bot, summary.split('\n')[0]]);
  return renderTable(columns, rows, format);
}

function headline(report: SuiteReport): string {
  const { verdict, checks } = report;
  const count = (wanted: string): number => checks.filter((check) => check.verdict === wanted).length;
  const all = counted(checks.length, 'check');
  if (isStop(report)) return `Stopped: of ${all}, ${count('pass')} passed and ${count('fail')} failed so far.`;
  const word = { pass: 'Pass', fail: 'Fail', inconclusive: 'Inconclusive' }[verdict];
  return `${word}: ${count(verdict)} of ${all}.`;
}

/** Markdown. `linkTo` gives the path of a replay as the reader will need it. */
export function renderSummary(report: SuiteReport, linkTo: (replay: string) => string): string {
  const indented = (text: string): string => text.replaceAll(/^/gm, '    ');
  const details = report.checks
    .filter(hasDetails)
    .flatMap(({ name, failures, forfeitsByBot }) => [
      `## ${paragraph(name, 'markdown')}`,
      ...renderForfeits(forfeitsByBot, 'markdown'),
      ...failures.flatMap((failure, at) => [
        `[Replay ${at + 1}](<${encodeURI(linkTo(failure.replay))}>)`,
        indented([printableLines(failure.message), ...forkBoards(failure)].join('\n\n')),
      ]),
    ]);
  return [
    `# ${paragraph(report.suite, 'markdown')}`,
    headline(report),
    checksTable(report, 'markdown'),
    ...details,
  ].join('\n\n');
}

function renderSuite(report: SuiteReport, format: OutputFormat): string {
  if (format === 'markdown') return renderSummary(report, (replay) => relative('.', replay));
  if (format === 'csv') return checksTable(report, format);
  const details = report.checks
    .filter(hasDetails)
    .flatMap((check) => [
      paragraph(`${check.verdict === 'fail' ? 'Failed' : 'Forfeits'}: ${check.name}`),
      ...renderForfeits(check.forfeitsByBot),
      ...describeFailures(check, BOARDS_SHOWN),
    ]);
  return [...details, checksTable(report, format), headline(report)].join('\n\n');
}

export const SUITE_PRESENTATION: Presentation<SuiteReport> = {
  title: 'suite',
  render: renderSuite,
  remarks: ({ junit, markdown }) => [`Wrote ${relative('.', junit)} and ${relative('.', markdown)}`],
  verdictOf: ({ verdict }) => verdict,
};
