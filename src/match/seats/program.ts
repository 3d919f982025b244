import type { Rng } from '../../games/rng.ts';
import type { Limits } from '../../sdk/bot.ts';
import type { Params } from '../../sdk/params.ts';
import { BotFault } from '../faults.ts';
import { parseAnswer, RequestWriter, type Program } from '../protocol.ts';
import type { Answer, Seat, Turn } from './seat.ts';

/** A program behind pipes, for the games of one pool. */
export class ProgramSeat implements Seat {
  readonly limits: Limits | undefined;
  readonly #program: Program;
  readonly #params: Params;
  #requests: RequestWriter | undefined;
  #rng: Rng | undefined;

  constructor(program: Program, params: Params, limits?: Limits) {
    this.#program = program;
    this.#params = params;
    this.limits = limits;
  }

  begin(): void {
    this.#rng = undefined;
  }

  async choose(turn: Turn): Promise<Answer> {
    const { referee, monitor, emptyBoard } = turn;
    const requests = (this.#requests ??= new RequestWriter(emptyBoard));
    const limits = turn.limits();
    const view = referee.view();
    const request = requests.write(view, (this.#rng ??= turn.newRng()).int(2 ** 31), this.#params, limits);
    const ask = (line: string, allowedMs: number): Promise<string> =>
      this.#program.ask(line, allowedMs, monitor.wait(referee, allowedMs));
    try {
      // A program's start-up is not thinking, so under a time limit its first request is a free one.
      if (turn.hasTimeLimit() && !this.#program.isWarm) {
        await ask(requests.write(emptyBoard, 0, this.#params, limits), turn.watchdogMs + turn.allowedMs());
      }
      const start = performance.now();
      const line = await ask(request, turn.allowedMs());
      const ms = performance.now() - start;
      const answer = parseAnswer(line, view);
      turn.charge(ms);
      turn.report(answer);
      return answer.move;
    } catch (error) {
      if (!(error instanceof BotFault)) throw error;
      // What it writes next may belong to this request, so the next game gets a fresh process.
      this.#program.stop();
      return error;
    }
  }
}
