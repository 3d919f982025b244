import { GameFault } from '../../games/fault.ts';
import type { AnyState } from '../../games/index.ts';
import type { Bot, Limits, Player } from '../../sdk/bot.ts';
import type { Params } from '../../sdk/params.ts';
import { BotFault, describeNonMove, reasonOfThrow } from '../faults.ts';
import type { Answer, Seat, Turn } from './seat.ts';

/** Looking the global up costs as much as reading the clock. */
const now = performance.now.bind(performance);

/** A module that is loaded in this thread. */
export class ModuleSeat implements Seat {
  readonly limits: Limits | undefined;
  readonly #bot: Bot;
  readonly #params: Params;
  #player: Player<AnyState> | undefined;

  constructor(bot: Bot, params: Params, limits?: Limits) {
    this.#bot = bot;
    this.#params = Object.freeze(params);
    this.limits = limits;
  }

  begin(): void {
    this.#player = undefined;
  }

  choose(turn: Turn): Answer | Promise<Answer> {
    const answer = this.#ask(turn);
    const leftovers = turn.monitor.leave();
    return leftovers ? after(leftovers, answer) : answer;
  }

  #ask(turn: Turn): Answer {
    try {
      const player = (this.#player ??= this.#create(turn));
      const view = turn.referee.view();
      const limits = turn.limits();
      const isMeasured = turn.isMeasured();
      turn.monitor.enter(turn.referee, turn.allowedMs());
      const start = isMeasured ? now() : 0;
      const answer: unknown = player.choose(view, limits);
      if (isMeasured) turn.charge(now() - start);
      return typeof answer === 'number' ? answer : new BotFault('illegal', describeNonMove(answer));
    } catch (error) {
      if (error instanceof GameFault) throw error;
      return error instanceof BotFault ? error : new BotFault(reasonOfThrow(error), turn.monitor.describeThrow(error));
    }
  }

  #create(turn: Turn): Player<AnyState> {
    const { referee, monitor, report } = turn;
    monitor.enter(referee, turn.settings.guards.watchdogMs);
    const context = { params: this.#params, rng: turn.newRng(), seat: referee.turn, report, log: monitor.log };
    const player = this.#bot.create(context);
    if (typeof (player as Player<AnyState> | undefined)?.choose === 'function') return player;
    throw new BotFault('error', 'create must be synchronous and return { choose(state, limits) }.');
  }
}

/** A closure in `choose` would be allocated for every move, leftovers or not. */
async function after(leftovers: Promise<void>, answer: Answer): Promise<Answer> {
  await leftovers;
  return answer;
}
