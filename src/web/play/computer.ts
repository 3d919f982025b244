import { accepted } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import type { Pool } from '../../games/index.ts';
import type { MoveJudgement } from '../../match/judgement.ts';
import type { Decision, Reply } from '../../match/seats/remote.ts';
import { codeOfGame, type GameCode } from '../../sdk/game-code.ts';
import type { LoadedBot } from './loading.ts';

/** From the page to a worker, which loads the bot at its first question. */
export interface Question extends LoadedBot {
  readonly seed: number;
  readonly pool: Pool;
  /** Only for a game that is a module. */
  readonly gameCode?: GameCode;
  readonly moves: readonly Move[];
  /** The judge is asked, and not the bot itself: for a hint, or about the last of the moves. */
  readonly task?: 'advise' | 'prove' | 'judge';
}

export type Answer = Decision & { readonly judgement?: MoveJudgement };

/** The build wraps the script in this, because a page opened from disk cannot start a worker from a file. */
declare function wholeScript(): void;

const MOST_SECONDS_A_MOVE = 60;
const workerUrl = URL.createObjectURL(new Blob([`(${String(wholeScript)})()`], { type: 'text/javascript' }));

/** A bot in a worker of its own, for one seat of one match. Positions must follow one another. */
export class Computer {
  readonly #seating: Omit<Question, 'moves'>;
  readonly #worker = new Worker(workerUrl);

  constructor(bot: LoadedBot, pool: Pool) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    this.#seating = { ...bot, seed, pool, gameCode: codeOfGame(pool) };
  }

  /** Throws a GameFault when the game, and not the bot, went wrong. */
  async decide(moves: readonly Move[], task?: Question['task']): Promise<Answer> {
    const question: Question = { ...this.#seating, moves, task };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise<Reply>((resolve) => {
      const late: Decision = { reason: 'timeout', detail: `It gave no move in ${MOST_SECONDS_A_MOVE} seconds.` };
      timer = setTimeout(() => resolve(late), MOST_SECONDS_A_MOVE * 1000);
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      this.#worker.onerror = ({ message }) => resolve({ reason: 'crash', detail: message });
      this.#worker.postMessage(question);
    });
    clearTimeout(timer);
    if (!('move' in answer)) this.dismiss();
    return accepted(answer);
  }

  /** Stops it, even in mid-thought. */
  dismiss(): void {
    this.#worker.terminate();
  }
}
