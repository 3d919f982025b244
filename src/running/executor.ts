import type { Batch } from '../match/batch.ts';
import type { PlayedGames } from '../match/played.ts';
import type { BotCode } from '../roster/types.ts';

export type CodeLookup = (hash: string) => BotCode;

/** Plays batches somewhere. Whatever a bot does comes back as a record. */
export interface Executor {
  /** How many batches it can play at once. It may change. */
  readonly workers: number;
  /** How long a batch should take, to make the cost of sending it small. */
  readonly batchMs: number;
  /** For the progress line. */
  readonly status?: string;
  /**
   * The batch's first games, at least one, in consecutive parts. A batch that runs long or meets a
   * fault ends early, and the caller hands out the rest again.
   */
  play(batch: Batch, codeOf: CodeLookup): Promise<PlayedGames[]>;
  /** Drops the batches in play. Their promises reject with Interrupted. */
  cancel(): void;
  close(): Promise<void>;
}
