import { writeOutput } from '../files/output.ts';
import { DIFF, PAGE_FILE, type DiffResult } from '../procedures/diff/diff.ts';
import { isStop, type Stop } from '../procedures/steps.ts';

async function writePage(result: DiffResult | Stop): Promise<DiffResult | Stop> {
  if (isStop(result) || !result.out || !PAGE_FILE.test(result.out.file)) return result;
  const { diffPage } = await import('./diff-page.tsx');
  await writeOutput(result.out.file, diffPage(result));
  return result;
}

/** A diff that also writes the page that `out` asks for. */
export const REPORTED_DIFF: typeof DIFF = {
  ...DIFF,
  start: (options) => DIFF.start(options).then(writePage),
  finish: (session, run, options) => DIFF.finish(session, run, options).then(writePage),
};
