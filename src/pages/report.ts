import type { Anchor } from '../stats/pool.ts';
import type { Database } from '../store/database.ts';
import type { RunFilter } from '../store/runs.ts';
import type { Presentation } from '../text/presentation.ts';
import type { ShownGame } from '../web/page-data.ts';
import type { Surroundings } from './document.tsx';

/** What the pages of a report read from and link to, whether they are written or served. */
export interface Report {
  readonly db: Database;
  readonly presentationOf: (kind: string) => Presentation | undefined;
  readonly filter: RunFilter;
  readonly anchors: readonly Anchor[];
  readonly surroundings: Surroundings;
  readonly hasPage: (run: number) => boolean;
  /** Sees to it that the game's replay is found at `file`, which it returns. */
  readonly replayAt: (file: string, record: ShownGame) => string;
}
