import { join } from 'node:path';
import { writeFolder } from '../files/files.ts';
import type { BundledOpponent } from './opponents.ts';
import type { ReportData } from './report-data.ts';
import { reportPage } from './report-page.tsx';
import { assembleSite, PLAY_LINK, replayFile, REPORT_LINK } from './site.ts';

/** Writes a site that works from disk or on any static host, and returns the path of its first page. */
export function writeReport(folder: string, data: ReportData, opponents: readonly BundledOpponent[]): string {
  const site = assembleSite([REPORT_LINK, PLAY_LINK], opponents);
  const replays = data.pools.flatMap(({ notable }) =>
    notable.map(({ record }) => [replayFile(record.id), site.replayPage(record)] as const),
  );
  const play = site.playPage(data.pools.map(({ ratings }) => ratings));
  writeFolder(folder, [
    ...site.files,
    ...replays,
    [PLAY_LINK.href, play],
    [REPORT_LINK.href, reportPage(site.surroundings, data)],
  ]);
  return join(folder, REPORT_LINK.href);
}
