import { ChangedBot, GameFault } from '../../base/errors.ts';
import type { AnyState } from '../../games/index.ts';
import type { Rng } from '../../games/rng.ts';
import type { AnyBot, Limits, MoveOrPromise, MoveReport, Player } from '../../sdk/bot.ts';
import type { Params } from '../../sdk/params.ts';
import { BotFault, describeNonMove, reasonOfThrow } from '../faults.ts';
import type { Answer, Seat, Turn } from './seat.ts';

/** Looking the global up costs as much as reading the clock. */
const now = performance.now.bind(performance);

type AnyPlayer = Player<AnyState, MoveOrPromise>;

const NOT_MEASURED = -1;

/** A module that is loaded in this thread. */
export class ModuleSeat implements Seat {
  readonly limits: Limits | undefined;
  readonly #bot: AnyBot;
  readonly #params: Params;
  #player: AnyPlayer | undefined;
  #rng!: Rng;

  constructor(bot: AnyBot, params: Params, limits?: Limits) {
    this.#bot = bot;
    this.#params = Object.freeze(params);
    this.limits = limits;
  }

  begin(): void {
    this.#player = undefined;
  }

  choose(turn: Turn): Answer | Promise<Answer> {
    let start = NOT_MEASURED;
    let answer: unknown;
    try {
      const { referee, monitor } = turn;
      const player = (this.#player ??= this.#create(turn));
      const { limits, allowedMs, isTimed } = turn.clock();
      const view = referee.view();
      turn.renewRng(this.#rng);
      monitor.enter(referee, allowedMs);
      if (isTimed || turn.measuresTime) start = now();
      answer = player.choose(view, limits);
      if (typeof answer !== 'number' && isPromised(answer)) return finishLater(turn, answer, start);
    } catch (error) {
      return leave(turn, faultOf(turn, error));
    }
    return finish(turn, answer, start);
  }

  #create(turn: Turn): AnyPlayer {
    const { referee, monitor } = turn;
    const report = (said: MoveReport): void => turn.report(said, this);
    monitor.enter(referee, turn.settings.guards.watchdogMs);
    this.#rng = turn.newRng();
    const context = { params: this.#params, rng: this.#rng, seat: referee.turn, report, log: monitor.log };
    const player = this.#bot.create(context);
    if (typeof (player as AnyPlayer | undefined)?.choose === 'function') return player;
    throw new BotFault('error', 'create must be synchronous and return { choose(state, limits) }.');
  }
}

function isPromised(answer: unknown): answer is PromiseLike<unknown> {
  return typeof (answer as PromiseLike<unknown> | null | undefined)?.then === 'function';
}

function faultOf({ monitor }: Turn, error: unknown): BotFault {
  if (error instanceof GameFault || error instanceof ChangedBot) throw error;
  return error instanceof BotFault ? error : new BotFault(reasonOfThrow(error), monitor.describeThrow(error));
}

function finish(turn: Turn, answer: unknown, start: number): Answer | Promise<Answer> {
  if (start !== NOT_MEASURED) turn.charge(now() - start);
  return leave(turn, typeof answer === 'number' ? answer : new BotFault('illegal', describeNonMove(answer)));
}

/** The turn lasts until the promise settles, so the watchdog ends one that never does. */
async function finishLater(turn: Turn, promised: PromiseLike<unknown>, start: number): Promise<Answer> {
  let answer: unknown;
  try {
    answer = await promised;
  } catch (error) {
    return leave(turn, faultOf(turn, error));
  }
  return finish(turn, answer, start);
}

function leave({ monitor }: Turn, answer: Answer): Answer | Promise<Answer> {
  const leftovers = monitor.leave();
  return leftovers ? after(leftovers, answer) : answer;
}

/** A closure in `leave` would be allocated for every move, leftovers or not. */
async function after(leftovers: Promise<void>, answer: Answer): Promise<Answer> {
  await leftovers;
  return answer;
}
