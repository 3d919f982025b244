import type { JSX } from 'preact';
import type { RatedCommit } from '../../procedures/history/findings.ts';
import type { HistoryResult } from '../../procedures/history/history.ts';
import type { EloEstimate } from '../../stats/scale.ts';
import { explainHistory, HISTORY_COLUMNS, historyRows, isIn } from '../../text/history.ts';
import { Extras, Table } from '../chart.tsx';
import { Markdown } from '../runs/markdown.tsx';
import { intervalBars } from './interval-bar.tsx';

const KINDS = ['', 'name', '', 'bar'];
const COLUMNS = HISTORY_COLUMNS.map(({ title }, at) => ({ title, kind: KINDS[at] ?? 'extra' }));

const isRated = (version: RatedCommit): version is RatedCommit & EloEstimate => version.elo !== null;

/** The terminal's table, with its chart drawn into it. */
export function History({ result }: { result: HistoryResult }): JSX.Element {
  const { versions, drops, undecided } = result;
  const bar = intervalBars(versions.filter(isRated));
  return (
    <>
      <Table label="Elo by commit" kind="ratings history" columns={COLUMNS}>
        {historyRows(result).map(([commit, subject, elo, range, ...figures], at) => {
          const version = versions[at];
          const [tone, mark] = isIn(version, drops)
            ? ['fail', 'drop']
            : isIn(version, undecided)
              ? ['inconclusive', 'undecided']
              : [];
          return (
            <tr key={commit} class={tone}>
              <td>
                <code>{commit}</code>
              </td>
              <th class="name" scope="row">
                {subject} {mark && <b class={tone}>{mark}</b>}
              </th>
              <td class="elo">{elo}</td>
              {isRated(version) ? bar(version, range as string) : <td class="bar" />}
              <Extras cells={figures} columns={COLUMNS} />
            </tr>
          );
        })}
      </Table>
      <Markdown text={explainHistory(result, 'markdown')} />
    </>
  );
}
