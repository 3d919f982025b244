import type { Move } from '../../games/contract.ts';
import type { Pool } from '../../games/index.ts';
import type { OwnLimits } from '../../match/limits.ts';
import type { Forfeit, MoveNote } from '../../match/record.ts';
import type { GameCode } from '../../sdk/game-code.ts';
import type { Params } from '../../sdk/params.ts';

/** From the page to a worker. A worker serves one seat of one match, and loads the bot at its first question. */
export interface Question {
  readonly code: string;
  readonly params: Params;
  readonly limits?: OwnLimits;
  readonly seed: number;
  readonly pool: Pool;
  /** Only for a game that is a module. */
  readonly gameCode?: GameCode;
  readonly moves: readonly Move[];
}

export type Fault = Pick<Forfeit, 'reason' | 'detail'>;

export interface Choice {
  readonly move: Move;
  readonly note?: MoveNote;
}

export type Answer = Choice | Fault;

/** From a worker to the page. A fault of the game is none of the bot's. */
export type Reply = Answer | { readonly gameFault: string };
