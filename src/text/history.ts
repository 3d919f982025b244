import { clip } from '../base/errors.ts';
import { counted, interval, signed } from '../base/numerals.ts';
import { shortHash } from '../match/record.ts';
import { UNCOMMITTED, type RatedCommit } from '../procedures/history/findings.ts';
import type { HistoryResult } from '../procedures/history/history.ts';
import { storedResult } from '../procedures/steps.ts';
import { inColumns } from './columns.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { describeElo } from './ratings.ts';
import { columnsOf, csvOf, paragraph, renderTable, withDetail, type Cell, type OutputFormat } from './table.ts';
import { printable } from './terminal.ts';

const CHART_COLUMNS = 36;
const SUBJECT_LENGTH = 29;
export const HISTORY_COLUMNS = columnsOf(
  ['Commit', 'Subject', 'Elo', '95% interval', 'Change', 'Games'],
  ['Commit', 'Subject'],
);
const BOUND_MARKS = { upper: '<', lower: '>' };

export const idOf = ({ commit }: Pick<RatedCommit, 'commit'>): string =>
  commit === null ? '(edits)' : shortHash(commit);
/** A result that an earlier release stored has no `undecided`. */
export const isIn = ({ commit }: RatedCommit, ids: readonly string[] = []): boolean =>
  ids.includes(commit ?? UNCOMMITTED);

export function historyRows({ versions }: HistoryResult): Cell[][] {
  return versions.map((version) => {
    const { subject, elo, low, high, bound, change } = version;
    const isRated = elo !== null && low !== null && high !== null;
    const figures = isRated ? describeElo({ elo, low, high, bound, fixed: low === high }) : [null, null];
    return [
      idOf(version),
      subject,
      ...figures,
      change && `${signed(change.elo, 0)} (${interval(change)})`,
      change && change.games,
    ];
  });
}

function csv({ versions, drops, undecided }: HistoryResult): string {
  const rows = versions.map((version) => {
    const { elo: change = null, games = null } = version.change ?? {};
    return {
      ...version,
      change,
      games,
      drop: Number(isIn(version, drops)),
      undecided: Number(isIn(version, undecided)),
    };
  });
  return csvOf(['commit', 'subject', 'hash', 'elo', 'low', 'high', 'change', 'games', 'drop', 'undecided'], rows);
}

/** A line for each version. The interval of a mere bound runs on to the edge. */
function chart({ versions, drops, undecided }: HistoryResult): string {
  const ends = versions
    .flatMap(({ elo, low, high, bound }) => [elo, bound === 'upper' ? null : low, bound === 'lower' ? null : high])
    .filter((end) => end !== null);
  const [least, most] = [Math.floor(Math.min(0, ...ends)), Math.ceil(Math.max(1, ...ends))];
  const columnOf = (elo: number): number => Math.round(((elo - least) / (most - least)) * (CHART_COLUMNS - 1));
  const lines = versions.map((version) => {
    const { elo, low, high, bound, subject } = version;
    const cells = Array<string>(CHART_COLUMNS).fill(' ');
    if (elo !== null) {
      const [from, to] = [bound === 'upper' ? least : (low ?? elo), bound === 'lower' ? most : (high ?? elo)];
      const point = isIn(version, drops) ? 'X' : isIn(version, undecided) ? '?' : 'o';
      cells.fill('-', columnOf(from), columnOf(to) + 1)[columnOf(elo)] = bound ? BOUND_MARKS[bound] : point;
    }
    return [idOf(version), `|${cells.join('')}|`, printable(clip(subject, SUBJECT_LENGTH))];
  });
  const axis = ` ${least}${String(most).padStart(CHART_COLUMNS - String(least).length)}`;
  return inColumns([['Elo', axis, ''], ...lines], { gap: 1 }).join('\n');
}

/** All that follows the figures. */
export function explainHistory(result: HistoryResult, format: OutputFormat): string {
  const { versions, drops, undecided, skipped, notices } = result;
  const naming = (ids: readonly string[], words: string): string[] =>
    versions.filter((version) => isIn(version, ids)).map((version) => `${words} ${idOf(version)}: ${version.subject}`);
  const verdicts = [...naming(undecided, 'Undecided:'), ...naming(drops, 'Strength surely fell at')];
  if ('ending' in result) verdicts.push('It is not finished.');
  const sentences = [...notices, ...(verdicts.length > 0 ? verdicts : ['No commit surely lost strength.'])];
  return [
    ...skipped.map((each) => withDetail(`Skipped ${idOf(each)}: ${each.subject}`, each.problem, format)),
    ...renderForfeits(result.forfeitsByBot, format),
    ...sentences.map((text) => paragraph(text, format)),
  ].join('\n\n');
}

export function renderHistory(result: HistoryResult, format: OutputFormat): string {
  if (format === 'csv') return csv(result);
  return [
    renderTable(HISTORY_COLUMNS, historyRows(result), format),
    format === 'markdown' ? withDetail('Elo by commit:', chart(result), format) : chart(result),
    explainHistory(result, format),
  ].join('\n\n');
}

export const HISTORY_PRESENTATION: Presentation<HistoryResult> = {
  title: 'history',
  render: renderHistory,
  remarks: ({ notices }, { isData }) => (isData ? notices : []),
  outcomeOf(db, run) {
    const { drops = [], undecided = [] } = storedResult<HistoryResult>(db, run) ?? {};
    if (drops.length > 0) return { word: counted(drops.length, 'drop'), tone: 'fail' };
    return undecided.length > 0 ? { word: 'undecided', tone: 'inconclusive' } : undefined;
  },
};
