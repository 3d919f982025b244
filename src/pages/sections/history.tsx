import type { JSX } from 'preact';
import type { RatedCommit } from '../../procedures/history/findings.ts';
import type { HistoryResult } from '../../procedures/history/history.ts';
import type { EloEstimate } from '../../stats/scale.ts';
import { explainHistory, HISTORY_COLUMNS, historyRows, isIn } from '../../text/history.ts';
import { Markdown } from '../runs/markdown.tsx';
import { eloColumns, Table } from '../table.tsx';
import { intervalBars } from './interval-bar.tsx';

const isRated = (version: RatedCommit): version is RatedCommit & EloEstimate => version.elo !== null;

/** The terminal's table, with its chart drawn into it. */
export function History({ result }: { result: HistoryResult }): JSX.Element {
  const { versions, drops, undecided } = result;
  const bar = intervalBars(versions.filter(isRated));
  const rows = historyRows(result).map(([commit, subject, elo, range, ...figures], at) => {
    const version = versions[at];
    const [tone, mark] = isIn(version, drops)
      ? ['fail', 'drop']
      : isIn(version, undecided)
        ? ['inconclusive', 'undecided']
        : [];
    const name = [`${subject} `, mark && <b class={tone}>{mark}</b>];
    const interval = isRated(version) && bar(version, range as string);
    return { key: `${commit}`, tone, cells: [<code>{commit}</code>, name, elo, interval, ...figures] };
  });
  return (
    <>
      <Table label="Elo by commit" kind="ratings history" columns={eloColumns(HISTORY_COLUMNS)} rows={rows} />
      <Markdown text={explainHistory(result, 'markdown')} />
    </>
  );
}
