import { join } from 'node:path';
import { writeFiles } from '../files/output.ts';
import type { Database } from '../store/database.ts';
import { listRuns } from '../store/runs.ts';
import type { BundledOpponent } from './opponents.ts';
import { overviewPage } from './overview.tsx';
import type { Report } from './report.ts';
import { runListPage } from './runs/list.tsx';
import { runPage } from './runs/page.tsx';
import { assembleSite, PLAY_LINK, REPORT_LINK, runFile, RUNS_LINK } from './site.ts';

/** Only the latest runs get a page, since each takes a tenth of a second and several files. */
const MOST_RUN_PAGES = 100;

interface Choice extends Pick<Report, 'filter' | 'anchors' | 'presentationOf'> {
  readonly opponents: readonly BundledOpponent[];
}

/** Writes a site that works from disk or on any static host, and returns the path of its first page. */
export async function writeReport(folder: string, db: Database, { opponents, ...choice }: Choice): Promise<string> {
  // A source map holds its author's source, which a published report must not give away.
  const fixed = opponents.map((bot) => ({ ...bot, reload: undefined, sourceMap: undefined }));
  const site = assembleSite([REPORT_LINK, RUNS_LINK, PLAY_LINK], fixed);
  const { filter } = choice;
  const files = new Map(site.files);
  // One transaction, so that all pages tell of the same games while a run adds more.
  db.transaction(() => {
    const runs = listRuns(db, filter);
    const paged = runs.filter(({ parent }) => parent === null || filter.runs).slice(-MOST_RUN_PAGES);
    const report: Report = {
      db,
      ...choice,
      surroundings: site.surroundings,
      hasPage: (id) => paged.some((run) => run.id === id),
      replayAt(file, record) {
        if (!files.has(file)) files.set(file, site.replayPage(record));
        return file;
      },
    };
    files.set(REPORT_LINK.href, overviewPage(report));
    files.set(RUNS_LINK.href, runListPage(report));
    for (const run of paged) files.set(runFile(run.id), runPage(report, run));
    files.set(PLAY_LINK.href, site.playPage(runs.map(({ config }) => config)));
  })();
  await writeFiles(Array.from(files, ([name, text]) => [join(folder, name), text]));
  return join(folder, REPORT_LINK.href);
}
