import type { Move } from '../../games/contract.ts';
import type { Pool } from '../../games/index.ts';
import type { OwnLimits } from '../../match/limits.ts';
import { decisionOf, type Decision, type Reply } from '../../match/seats/remote.ts';
import { codeOfGame, type GameCode } from '../../sdk/game-code.ts';
import type { Params } from '../../sdk/params.ts';
import { BUNDLE_PROPERTY, type Opponent } from '../page-data.ts';
import { unpack } from '../unpack.ts';

/** From the page to a worker, which loads the bot at its first question. */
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

/** The build wraps the script in this, because a page opened from disk cannot start a worker from a file. */
declare function wholeScript(): void;

const PATIENCE_SECONDS = 60;
const workerUrl = URL.createObjectURL(new Blob([`(${String(wholeScript)})()`], { type: 'text/javascript' }));
const bundles = new Map<string, string>();

async function bundleOf({ source }: Opponent): Promise<string | undefined> {
  if ('packed' in source) return unpack(source.packed);
  if (!bundles.has(source.url)) {
    const script = Object.assign(document.createElement('script'), { src: source.url });
    await new Promise((settle) => document.head.append(Object.assign(script, { onload: settle, onerror: settle })));
    script.remove();
    if (BUNDLE_PROPERTY in script) bundles.set(source.url, script[BUNDLE_PROPERTY] as string);
  }
  return bundles.get(source.url);
}

/** A bot in a worker of its own, for one seat of one match. Positions must follow one another. */
export class Computer {
  readonly #opponent: Opponent;
  readonly #pool: Pool;
  readonly #seed = crypto.getRandomValues(new Uint32Array(1))[0];
  readonly #worker = new Worker(workerUrl);

  constructor(opponent: Opponent, pool: Pool) {
    this.#opponent = opponent;
    this.#pool = pool;
  }

  /** Throws a GameFault when the game, and not the bot, went wrong. */
  async decide(moves: readonly Move[]): Promise<Decision> {
    const code = await bundleOf(this.#opponent);
    if (code === undefined) return { reason: 'crash', detail: 'Its code could not be loaded.' };
    const { params, limits } = this.#opponent;
    const question: Question = {
      code,
      params,
      limits,
      seed: this.#seed,
      pool: this.#pool,
      gameCode: codeOfGame(this.#pool),
      moves,
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise<Reply>((resolve) => {
      const late: Decision = { reason: 'timeout', detail: `It gave no move in ${PATIENCE_SECONDS} seconds.` };
      timer = setTimeout(() => resolve(late), PATIENCE_SECONDS * 1000);
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      this.#worker.onerror = ({ message }) => resolve({ reason: 'crash', detail: message });
      this.#worker.postMessage(question);
    });
    clearTimeout(timer);
    if (!('move' in answer)) this.dismiss();
    return decisionOf(answer);
  }

  /** Stops it, even in mid-thought. */
  dismiss(): void {
    this.#worker.terminate();
  }
}
