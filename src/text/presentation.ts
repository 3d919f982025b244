import type { AnyResult } from '../procedures/procedure.ts';
import type { Verdict } from '../procedures/steps.ts';
import type { Database } from '../store/database.ts';
import type { Run } from '../store/runs.ts';
import type { OutputFormat } from './table.ts';

/** What a remark may depend on, and how it spells a command to paste. */
export interface Audience {
  readonly output: OutputFormat | 'json';
  /** JSON or CSV, which a script reads. */
  readonly isData: boolean;
  commandLine(...words: (string | number)[]): string;
  resumeLine(...words: (string | number)[]): string;
}

/** What a run came to, in a word or two. A page colours it as that verdict. */
export interface Outcome {
  readonly word: string;
  readonly tone?: Verdict;
}

/** How a procedure's result is shown, whole or so far. */
export interface Presentation<Result extends AnyResult = AnyResult> {
  /** What a page calls its run. */
  readonly title: string;
  /** For stdout, and as Markdown for the page. */
  render(result: Result, output: OutputFormat, details?: boolean): string;
  /** For stderr. */
  remarks?(result: Result, audience: Audience): readonly string[];
  /** It sets the exit status. */
  verdictOf?(result: Result): Verdict | undefined;
  /** For a list of runs, where a finished run has no verdict to show. It must be quick. */
  outcomeOf?(db: Database, run: Run): Outcome | undefined;
  /** Of the runs with one subject, the first page of a report shows what the latest has found. */
  subjectOf?(db: Database, run: Run): string;
}
