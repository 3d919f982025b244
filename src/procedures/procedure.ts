import type { OptionKind } from '../options/table.ts';
import type { Database } from '../store/database.ts';
import type { Run } from '../store/runs.ts';
import type { Session, SessionOptions } from '../tournament/session.ts';
import type { ResumeOptions } from './resume.ts';
import type { Totals } from './steps.ts';

/** What the result of every procedure has. */
export type AnyResult = Omit<Totals, 'forfeits'>;

/** What a procedure does. `Presentation` says how its result is shown. */
export interface Procedure<Options = never, Result extends AnyResult = AnyResult> {
  /** Those beside the session's, by which the library checks a call. */
  readonly options: Record<
    Exclude<keyof Options, Exclude<keyof SessionOptions, 'botFolder'>>,
    { readonly kind: OptionKind }
  >;
  /** The one option that a call must give. */
  readonly required?: string;
  /** Whether `resume --games` can change the total of its run. */
  readonly isExtensible?: boolean;
  start(options: Options): Promise<Result>;
  /** Plays what is missing of a stored run. */
  finish(session: Session, run: Run, options: ResumeOptions): Promise<Result>;
  /** May refuse the options of a `resume`, before that changes anything. */
  checkResume?(db: Database, run: Run, options: ResumeOptions): void;
}
