import { GAME_LIMITS, type Move, type State } from '../games/contract.ts';
import { frozenCopy } from '../games/freeze.ts';
import { startOf } from '../games/index.ts';
import { copyRng, Rng } from '../games/rng.ts';
import type { Limits, MoveReport } from '../sdk/bot.ts';
import { Clock } from './clock.ts';
import { describeIllegal, type Ruling } from './faults.ts';
import { allowedNodes } from './limits.ts';
import { playOpening } from './opening.ts';
import type { MoveNote } from './record.ts';
import { Referee } from './referee.ts';
import { addReport, type Said } from './report.ts';
import type { Script } from './script.ts';
import type { Answer, Monitor, Seat, Turn } from './seats/seat.ts';
import { STREAMS, type GameSettings } from './settings.ts';

/** `Match.effort` holds these for each seat. */
export const EFFORT = { moves: 0, nodes: 1, timedMoves: 2, ms: 3, fields: 4 } as const;

const NO_RULINGS: readonly Ruling[] = [];
const NOT_TIMED = -1;

/** Plays games between seats, one after another, and turns whatever a seat does wrong into a forfeit. */
export class Match implements Turn {
  readonly referee: Referee;
  readonly monitor: Monitor;
  readonly emptyBoard: State;
  readonly settings: GameSettings;
  readonly effort: number[];
  notes: MoveNote[] = [];
  index = 0;
  openingPlies = 0;
  /** Off, moves are not timed unless a limit needs it, since the fastest bots cost less than the clock. Notes need it on. */
  measuresTime = true;

  readonly #runLimits: Limits;
  readonly #clocks: Clock[];
  #seats: readonly Seat[] = [];
  #rulings = NO_RULINGS;
  #script: Script | undefined;
  #ms = NOT_TIMED;
  #said: Said | null = null;

  constructor(settings: GameSettings, monitor: Monitor) {
    this.settings = settings;
    this.monitor = monitor;
    this.referee = new Referee(settings, monitor.moves);
    this.#runLimits = frozenCopy(settings.limits);
    this.#clocks = Array.from({ length: settings.rules.players }, () => new Clock(this.#runLimits, settings.guards));
    this.emptyBoard = startOf(settings);
    this.effort = Array.from({ length: settings.rules.players * EFFORT.fields }, () => 0);
  }

  /** Sets up game `index` of the run, and plays its round's opening. */
  begin(
    index: number,
    seats: readonly Seat[],
    bookLine?: readonly Move[],
    rulings = NO_RULINGS,
    script?: Script,
  ): void {
    this.index = script?.index ?? index;
    this.#script = script;
    this.#seats = seats;
    this.#rulings = rulings;
    for (let seat = 0; seat < seats.length; seat++) {
      seats[seat].begin?.();
      this.#clocks[seat].restart(seats[seat].limits ?? this.#runLimits);
    }
    for (let field = 0; field < this.effort.length; field++) this.effort[field] = 0;
    if (this.settings.notes || script) this.notes = [];
    playOpening(this.referee, this.settings, index, bookLine);
    this.openingPlies = this.referee.ply;
  }

  /** Plays on until the game is over or past `lastPly`, or until it returns something to wait for before the next call. */
  advance(lastPly: number = (this.#script?.to ?? GAME_LIMITS.plies) - 1): Promise<void> | undefined {
    const { referee, effort } = this;
    const seats = this.#seats;
    const isSteered = this.#rulings.length > 0 || this.#script !== undefined;
    while (!referee.isOver() && referee.ply <= lastPly) {
      if (isSteered && this.#script && referee.forfeits.length > 0) break;
      if (isSteered && (this.#applyRuling() || this.#playUnasked())) continue;
      const mover = referee.turn;
      const answer = seats[mover].choose(this);
      // Most answers of quick bots come with nothing else to weigh.
      const isBare = this.#ms === NOT_TIMED && this.#said === null && !isSteered;
      if (isBare && referee.submit(answer)) effort[mover * EFFORT.fields + EFFORT.moves]++;
      else if (answer instanceof Promise) return this.#concludeLater(answer);
      else this.#conclude(answer);
    }
    return undefined;
  }

  /** Gives the mover its turn, which ends in a move or a forfeit. */
  step(): Promise<void> | undefined {
    return this.advance(this.referee.ply);
  }

  clock(): Clock {
    return this.#clocks[this.referee.turn];
  }

  charge(ms: number): void {
    this.#ms = this.monitor.timeToCharge(ms);
  }

  newRng(): Rng {
    return this.#rngOf(STREAMS.firstSeat + this.referee.turn);
  }

  renewRng(rng: Rng): void {
    if (this.settings.hasLuckByPly) copyRng(this.#rngOf(STREAMS.firstPly + this.referee.ply), rng);
  }

  report(report: MoveReport, from?: Seat): void {
    if (!from || from === this.#seats[this.referee.turn]) addReport((this.#said ??= {}), report, this);
  }

  #rngOf(stream: number): Rng {
    const { seed, rules, sharesLuck } = this.settings;
    return new Rng(seed, sharesLuck ? this.index - (this.index % rules.players) : this.index, stream);
  }

  async #concludeLater(answer: Promise<Answer>): Promise<void> {
    this.#conclude(await answer);
  }

  #conclude(answer: Answer): void {
    const { referee, effort } = this;
    const { ply, turn: mover } = referee;
    const said = this.#said;
    const ms = this.#ms;
    this.#ms = NOT_TIMED;
    this.#said = null;
    const overrun = ms === NOT_TIMED ? undefined : this.clock().charge(ms);
    if (overrun !== undefined) {
      this.monitor.timedOut();
      return referee.forfeit('timeout', overrun);
    }
    if (typeof answer !== 'number') return referee.forfeit(answer.reason, answer.message);
    const excess = said?.nodes === undefined ? undefined : this.#describeExcess(said.nodes);
    if (excess !== undefined) return referee.forfeit('nodes', excess);
    if (!this.#playGiven(answer) && !referee.submit(answer)) {
      return referee.forfeit('illegal', describeIllegal(answer, this.emptyBoard));
    }
    const isOverruled = this.#script !== undefined && referee.moveAt(ply) !== answer;
    // A bot may count on its move having been played.
    if (isOverruled || this.#script?.restarts?.includes(ply)) this.#seats[mover].begin?.();
    const first = mover * EFFORT.fields;
    effort[first + EFFORT.moves]++;
    if (said?.nodes !== undefined) effort[first + EFFORT.nodes] += said.nodes;
    if (ms === NOT_TIMED) return;
    effort[first + EFFORT.timedMoves]++;
    effort[first + EFFORT.ms] += ms;
    if (this.settings.notes || isOverruled)
      this.notes.push({ ply, ms: Math.round(ms * 1000) / 1000, ...said, ...(isOverruled && { answer }) });
  }

  /** Why the mover forfeits for the nodes that it reports, if it does. */
  #describeExcess(nodes: number): string | undefined {
    const limit = this.clock().limits.nodes;
    if (limit === null || nodes <= limit) return undefined;
    const allowed = allowedNodes(limit, this.referee.countLegalMoves());
    if (nodes <= allowed) return undefined;
    return `It reported ${nodes} nodes; limits.nodes is ${limit}, which allowed ${allowed} for this move.`;
  }

  #applyRuling(): boolean {
    const ruling = this.#rulings.find((each) => each.seat === this.referee.turn && each.ply <= this.referee.ply);
    if (ruling) this.referee.forfeit(ruling.reason, ruling.detail);
    return ruling !== undefined;
  }

  #playUnasked(): boolean {
    const { turn, ply } = this.referee;
    return this.#script?.isAsked?.[turn] === false && this.referee.submit(this.#script.moves[ply]);
  }

  /** Plays the move that the script or the latest ruling has here, unless the answer is one that forfeits. */
  #playGiven(answer: Move): boolean {
    const { ply } = this.referee;
    const given = this.#script?.moves[ply] ?? this.#rulings.at(-1)?.moves[ply];
    return given !== undefined && this.referee.view().isLegal(answer) && this.referee.submit(given);
  }
}
