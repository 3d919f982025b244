import type { JSX } from 'preact';
import type { GameRecord } from '../../match/record.ts';
import type { ProbeResult } from '../../procedures/probe/probe.ts';
import { isStop } from '../../procedures/steps.ts';
import { gameIdOf } from '../../store/chunks.ts';
import { recordReader } from '../../store/records.ts';
import { listRuns } from '../../store/runs.ts';
import { PROBE_PRESENTATION } from '../../text/probe.ts';
import { GameList } from '../game-list.tsx';
import type { Report } from '../report.ts';
import { Markdown } from '../runs/markdown.tsx';
import { replayFile } from '../site.ts';

/** The game under the id that it has now, which a merge changes. */
function storedCopy({ db }: Report, run: number, replay: GameRecord): GameRecord {
  const read = recordReader(db);
  const ids = listRuns(db, { runs: [run] }).flatMap(({ id }) => gameIdOf(db, id, replay.index) ?? []);
  const keyOf = ({ seats, moves }: GameRecord): string => JSON.stringify([seats, moves]);
  return ids.map(read).find((record) => keyOf(record) === keyOf(replay)) ?? replay;
}

export function Exploits({ report, result }: { report: Report; result: ProbeResult }): JSX.Element {
  const exploits = (isStop(result) ? [] : result.exploits).map((exploit) => ({
    ...exploit,
    replay: storedCopy(report, result.run, exploit.replay),
  }));
  return (
    <>
      <Markdown text={PROBE_PRESENTATION.render({ ...result, exploits }, 'markdown')} />
      <GameList
        records={exploits.map(({ replay }) => replay)}
        titles={exploits.map(({ trick }) => trick)}
        hrefOf={(record) => report.replayAt(replayFile(record.id), record)}
      />
    </>
  );
}
