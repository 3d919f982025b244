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
  /** This game's requests, for as long as they go to a process that has played other games. */
  #asked: string[] | undefined;

  constructor(program: Program, params: Params, limits?: Limits) {
    this.#program = program;
    this.#params = params;
    this.limits = limits;
  }

  begin(): void {
    this.#rng = undefined;
    this.#asked = this.#program.isWarm ? [] : undefined;
  }

  async choose(turn: Turn): Promise<Answer> {
    const requests = (this.#requests ??= new RequestWriter(turn.emptyBoard, this.#program.extras));
    const view = turn.referee.view();
    turn.renewRng((this.#rng ??= turn.newRng()));
    const request = requests.write(view, this.#rng.int(2 ** 31), this.#params, turn.clock().limits);
    for (let earlier: readonly string[] = []; ;) {
      try {
        if (!this.#program.isWarm) await this.#getReady(turn, requests, earlier);
        const start = performance.now();
        const line = await this.#ask(turn, request, turn.clock().allowedMs);
        const ms = performance.now() - start;
        const { move, ...report } = parseAnswer(line, view);
        turn.charge(ms);
        turn.report(report);
        this.#asked?.push(request);
        return move;
      } catch (error) {
        if (!(error instanceof BotFault)) throw error;
        // What it writes next may belong to this request, so it gets a fresh process.
        turn.monitor.wait(turn.referee, 0);
        await this.#program.stop();
        // Memory that it kept from other games is not this game's fault, so it plays this one again alone.
        if (error.reason !== 'memory' || !this.#asked) return error;
        [earlier, this.#asked] = [this.#asked, undefined];
      }
    }
  }

  /** A program's start-up is not thinking, so under a time limit its first request is a free one. */
  async #getReady(turn: Turn, requests: RequestWriter, earlier: readonly string[]): Promise<void> {
    turn.monitor.wait(turn.referee, 0);
    await this.#program.start();
    const free = turn.clock().isTimed ? [requests.write(turn.emptyBoard, 0, this.#params, turn.clock().limits)] : [];
    for (const request of [...free, ...earlier]) {
      await this.#ask(turn, request, turn.settings.guards.watchdogMs + turn.clock().allowedMs);
    }
  }

  #ask({ monitor, referee }: Turn, request: string, allowedMs: number): Promise<string> {
    return this.#program.ask(request, allowedMs, monitor.wait(referee, allowedMs));
  }
}
