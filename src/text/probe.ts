import { percent } from '../base/numerals.ts';
import { describePool } from '../games/index.ts';
import { describeProbe } from '../procedures/probe/describe.ts';
import type { Probed } from '../procedures/probe/exploits.ts';
import type { ProbeResult } from '../procedures/probe/probe.ts';
import { isStop } from '../procedures/steps.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { columnsOf, paragraph, renderTable, type OutputFormat } from './table.ts';

const TEXTS = ['Rules', 'Bot', 'Trick', 'Seats'];
const COLUMNS = columnsOf([...TEXTS, 'Score', 'Expected', 'Games', 'Replay'], TEXTS);

function exploitTable({ pools, exploits }: Pick<Probed, 'pools' | 'exploits'>, format: OutputFormat): string {
  const share = (value: number): string | number => (format === 'csv' ? value : percent(value));
  const first = format === 'csv' || pools.length > 1 ? 0 : 1;
  const rows = exploits.map(({ bot, trick, seats, score, expected, games, replay }) => {
    const figures = [share(score), expected === null ? 'rules' : share(expected), games, replay.id];
    return [describePool(replay), bot, trick, seats.join(' '), ...figures].slice(first);
  });
  return renderTable(COLUMNS.slice(first), rows, format);
}

/** Its table, if it found anything, and its sentences. */
export function renderProbed(probed: Probed, format: OutputFormat): string[] {
  return [
    ...(probed.exploits.length > 0 ? [exploitTable(probed, format)] : []),
    ...describeProbe(probed).map((text) => paragraph(text, format)),
  ];
}

export const PROBE_PRESENTATION: Presentation<ProbeResult> = {
  title: 'probe',
  render(result, format) {
    if (format === 'csv') return exploitTable(isStop(result) ? { pools: [], exploits: [] } : result, format);
    const found = isStop(result) ? ['The probe is not finished.'] : renderProbed(result, format);
    return [...found, ...renderForfeits(result.forfeitsByBot, format)].join('\n\n');
  },
  remarks(result, audience) {
    const first = isStop(result) || audience.isData ? undefined : result.exploits.at(0);
    return first ? [`Replay a trick: ${audience.commandLine('replay', first.replay.id)}`] : [];
  },
  verdictOf: (result) => (isStop(result) ? undefined : result.verdict),
};
