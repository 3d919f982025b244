import { GAME_LIMITS, type Move, type State } from '../games/contract.ts';
import { frozenCopy } from '../games/freeze.ts';
import { GameFault, gameFault } from '../games/fault.ts';
import { startOf, type AnyState } from '../games/index.ts';
import { Rng } from '../games/rng.ts';
import type { Bot, Limits, MoveReport, Player } from '../sdk/bot.ts';
import type { Params } from '../sdk/params.ts';
import { Clock } from './clock.ts';
import { BotFault, describeIllegal, reasonOfThrow, type Ruling } from './faults.ts';
import { limitsOf } from './limits.ts';
import { playOpening } from './opening.ts';
import { parseAnswer, RequestWriter, type LogSink, type Program } from './protocol.ts';
import type { BotIdentity, MoveNote } from './record.ts';
import { Referee } from './referee.ts';
import { STREAMS, type GameSettings } from './settings.ts';

/** What sits in a seat: a loaded module or a program. */
export interface SeatedBot {
  readonly params: Params;
  /** Where they are not the run's. */
  readonly limits: Limits | undefined;
  readonly bot: Bot | null;
  readonly program: Program | null;
}

export function seatedBot(
  identity: Omit<BotIdentity, 'hash'>,
  { bot, program }: Pick<SeatedBot, 'bot' | 'program'>,
  runLimits: Limits,
): SeatedBot {
  const limits = identity.limits && frozenCopy(limitsOf(identity, runLimits));
  return { params: Object.freeze(identity.params), limits, bot, program };
}

/** Whatever surrounds a match: it watches bots' code and takes their output. */
export interface Monitor {
  /** A module's code is about to run for the mover. */
  enter(referee: Referee, allowedMs: number): void;
  /** That code has returned. A promise here means that it left work behind, which runs first. */
  leave(): Promise<void> | undefined;
  /** The mover is a program, and is about to be asked. Returns its log. */
  wait(referee: Referee, allowedMs: number): LogSink;
  describeThrow(error: unknown): string;
  readonly log: (...parts: unknown[]) => void;
}

/** `Match.effort` holds these for each seat. */
export const EFFORT = { moves: 0, nodes: 1, timedMoves: 2, ms: 3, fields: 4 } as const;

const MAX_NOTE_LENGTH = 200;
const NO_RULINGS: readonly Ruling[] = [];

/** Plays games between bots, one after another, and turns whatever a bot does wrong into a forfeit. */
export class Match {
  readonly referee: Referee;
  readonly effort: number[];
  notes: MoveNote[] = [];
  openingPlies = 0;
  /** Off, moves are not timed unless a limit or the notes need it: the fastest bots cost less than the clock. */
  measuresTime = true;

  readonly #settings: GameSettings;
  readonly #monitor: Monitor;
  readonly #clock: Clock;
  readonly #emptyBoard: State;
  readonly #requests: RequestWriter;
  readonly #players: (Player<AnyState> | Rng | null)[];
  #seats: readonly SeatedBot[] = [];
  #rulings = NO_RULINGS;
  #index = 0;
  #said: { -readonly [Field in keyof MoveReport]: MoveReport[Field] } | null = null;

  constructor(settings: GameSettings, monitor: Monitor) {
    this.#settings = settings;
    this.#monitor = monitor;
    this.referee = new Referee(settings);
    this.#clock = new Clock(settings);
    this.#emptyBoard = startOf(settings);
    this.#requests = new RequestWriter(this.#emptyBoard);
    this.#players = Array.from({ length: settings.rules.players }, () => null);
    this.effort = Array.from({ length: settings.rules.players * EFFORT.fields }, () => 0);
  }

  /** Sets up game `index` of the run, and plays its round's opening. */
  begin(index: number, seats: readonly SeatedBot[], bookLine?: readonly Move[], rulings = NO_RULINGS): void {
    this.#index = index;
    this.#seats = seats;
    this.#rulings = rulings;
    for (let seat = 0; seat < seats.length; seat++) this.#players[seat] = null;
    for (let field = 0; field < this.effort.length; field++) this.effort[field] = 0;
    if (this.#settings.notes) this.notes = [];
    this.#clock.restart(seats);
    playOpening(this.referee, this.#settings, index, bookLine);
    this.openingPlies = this.referee.ply;
  }

  /** Plays on until the game is over, or until it returns something to wait for before the next call. */
  advance(): Promise<void> | undefined {
    const lastPly = this.#settings.asksOneMove ? this.openingPlies : Number.MAX_SAFE_INTEGER;
    while (!this.referee.isOver() && this.referee.ply <= lastPly) {
      const waiting = this.step();
      if (waiting) return waiting;
    }
    return undefined;
  }

  /** Gives the mover its turn, which ends in a move or a forfeit. */
  step(): Promise<void> | undefined {
    const seat = this.referee.turn;
    if (this.referee.ply >= GAME_LIMITS.plies) {
      throw gameFault(
        this.#settings.game,
        `it has not ended after ${GAME_LIMITS.plies} moves, which is the limit.`,
        this.referee.notation(),
      );
    }
    if (this.#rulings.length > 0 && this.#applyRuling(seat)) return undefined;
    const { bot, program } = this.#seats[seat];
    return bot ? this.#moduleTurn(seat, bot) : this.#programTurn(seat, program as Program);
  }

  #moduleTurn(seat: number, bot: Bot): Promise<void> | undefined {
    const { referee } = this;
    const isMeasured = this.measuresTime || this.#clock.isTimed(seat) || this.#settings.notes;
    let answer: unknown;
    let ms = -1;
    let fault: BotFault | undefined;
    try {
      const player = (this.#players[seat] ??= this.#create(seat, bot)) as Player<AnyState>;
      const view = referee.view();
      const limits = this.#clock.limitsFor(seat);
      this.#monitor.enter(referee, this.#clock.allowedMs(seat));
      const start = isMeasured ? performance.now() : 0;
      answer = player.choose(view, limits);
      if (isMeasured) ms = performance.now() - start;
    } catch (error) {
      fault = this.#faultOf(error);
    }
    const leftovers = this.#monitor.leave();
    if (leftovers) return this.#concludeAfter(leftovers, seat, fault ?? answer, ms);
    this.#conclude(seat, fault ?? answer, ms);
    return undefined;
  }

  #create(seat: number, bot: Bot): Player<AnyState> {
    this.#monitor.enter(this.referee, this.#settings.guards.watchdogMs);
    const { params } = this.#seats[seat];
    const player = bot.create({ params, rng: this.#rngOf(seat), seat, report: this.#report, log: this.#monitor.log });
    if (typeof (player as Player<AnyState> | undefined)?.choose === 'function') return player;
    throw new BotFault('error', 'create must be synchronous and return { choose(state, limits) }.');
  }

  async #programTurn(seat: number, program: Program): Promise<void> {
    const { referee } = this;
    const { params } = this.#seats[seat];
    const limits = this.#clock.limitsFor(seat);
    const seed = ((this.#players[seat] ??= this.#rngOf(seat)) as Rng).int(2 ** 31);
    const view = referee.view();
    const request = this.#requests.write(view, seed, params, limits);
    const ask = (line: string, allowedMs: number): Promise<string> =>
      program.ask(line, allowedMs, this.#monitor.wait(referee, allowedMs));
    try {
      // A program's start-up is not thinking, so under a time limit its first request is a free one.
      if (this.#clock.isTimed(seat) && !program.isWarm) {
        const allowedMs = this.#settings.guards.watchdogMs + this.#clock.allowedMs(seat);
        await ask(this.#requests.write(this.#emptyBoard, 0, params, limits), allowedMs);
      }
      const start = performance.now();
      const line = await ask(request, this.#clock.allowedMs(seat));
      const ms = performance.now() - start;
      const answer = parseAnswer(line, view);
      this.#report(answer);
      this.#conclude(seat, answer.move, ms);
    } catch (error) {
      if (!(error instanceof BotFault)) throw error;
      // What it writes next may belong to this request, so the next game gets a fresh process.
      program.stop();
      this.#conclude(seat, error, -1);
    }
  }

  async #concludeAfter(leftovers: Promise<void>, seat: number, answer: unknown, ms: number): Promise<void> {
    await leftovers;
    this.#conclude(seat, answer, ms);
  }

  /** `ms` is negative for a move that was not timed. */
  #conclude(seat: number, answer: unknown, ms: number): void {
    const { referee, effort } = this;
    const { ply } = referee;
    const said = this.#said;
    this.#said = null;
    if (typeof answer !== 'number' && answer instanceof BotFault) return referee.forfeit(answer.reason, answer.message);
    const overrun = this.#clock.charge(seat, ms);
    if (overrun !== undefined) return referee.forfeit('timeout', overrun);
    if (!this.#followRuling(answer) && !referee.submit(answer)) {
      return referee.forfeit('illegal', describeIllegal(answer, this.#emptyBoard));
    }
    const first = seat * EFFORT.fields;
    effort[first + EFFORT.moves]++;
    if (said?.nodes !== undefined) effort[first + EFFORT.nodes] += said.nodes;
    if (ms >= 0) {
      effort[first + EFFORT.timedMoves]++;
      effort[first + EFFORT.ms] += ms;
    }
    if (this.#settings.notes) this.notes.push({ ply, ms: Math.round(ms * 1000) / 1000, ...said });
  }

  readonly #report = ({ nodes, eval: evaluation, note }: MoveReport): void => {
    const said = (this.#said ??= {});
    if (Number.isFinite(nodes)) said.nodes = nodes;
    if (Number.isFinite(evaluation)) said.eval = evaluation;
    if (typeof note === 'string') said.note = note.slice(0, MAX_NOTE_LENGTH);
  };

  #rngOf(seat: number): Rng {
    return new Rng(this.#settings.seed, this.#index, STREAMS.firstSeat + seat);
  }

  #faultOf(error: unknown): BotFault {
    if (error instanceof GameFault) throw error;
    return error instanceof BotFault ? error : new BotFault(reasonOfThrow(error), this.#monitor.describeThrow(error));
  }

  #applyRuling(seat: number): boolean {
    const ruling = this.#rulings.find((each) => each.seat === seat && each.ply <= this.referee.ply);
    if (ruling) this.referee.forfeit(ruling.reason, ruling.detail);
    return ruling !== undefined;
  }

  /** Plays the move that the latest ruling has here, unless the answer is one that forfeits. */
  #followRuling(answer: unknown): boolean {
    if (this.#rulings.length === 0 || !this.referee.view().isLegal(answer as Move)) return false;
    return this.referee.submit(this.#rulings[this.#rulings.length - 1].moves[this.referee.ply]);
  }
}
