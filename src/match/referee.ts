import { GAME_LIMITS, type Game, type Move, type State } from '../games/contract.ts';
import { ENDLESS, gameFault } from '../games/fault.ts';
import { frozenCopy } from '../games/freeze.ts';
import { gameOf, notationOf, type AnyState, type Pool } from '../games/index.ts';
import type { Rng } from '../games/rng.ts';
import type { Forfeit, ForfeitReason } from './record.ts';

const NO_FORFEITS: readonly Forfeit[] = Object.freeze([]);

/**
 * Keeps the true state of one game at a time, out of every player's reach, and advances it move
 * by move. It makes the moves of seats that have forfeited, and stops when only one seat is left.
 */
export class Referee {
  readonly players: number;
  /** The game's moves, up to `ply`. */
  readonly moves: Uint16Array;
  readonly #game: Game;
  readonly #mirror: Game['mirror'];
  readonly #emptyBoard: State;
  readonly #state: State;
  /** New in each game, so that nothing a bot attaches to its own reaches the seat's next bot. */
  readonly #views: (State | null)[];
  /** The ply at which each seat last got its view. */
  readonly #viewedAt: number[];
  #forfeits = NO_FORFEITS;
  #forfeitedSeats = 0;
  // The state is asked for these once for each move, and they are read many times.
  #turn = 0;
  #ply = 0;
  #isOver = false;

  constructor(pool: Pool, moves: Uint16Array = new Uint16Array(GAME_LIMITS.plies)) {
    this.moves = moves;
    this.players = pool.rules.players;
    this.#game = gameOf(pool);
    this.#mirror = this.#game.mirror;
    this.#emptyBoard = this.#game.newState(frozenCopy(pool.rules));
    this.#state = this.#emptyBoard.clone();
    this.#views = Array.from({ length: this.players }, () => null);
    this.#viewedAt = this.#views.map(() => 0);
    this.restart();
  }

  get turn(): number {
    return this.#turn;
  }

  get ply(): number {
    return this.#ply;
  }

  get forfeits(): readonly Forfeit[] {
    return this.#forfeits;
  }

  /** Begins another game. */
  restart(): void {
    this.#state.copyFrom(this.#emptyBoard);
    for (let seat = 0; seat < this.players; seat++) {
      this.#views[seat] = null;
      this.#viewedAt[seat] = 0;
    }
    this.#forfeits = NO_FORFEITS;
    this.#forfeitedSeats = 0;
    this.#ply = 0;
    this.#turn = this.#state.turn;
    this.#isOver = this.#state.isOver();
  }

  isOver(): boolean {
    return this.#isOver;
  }

  /** The mover's own copy of the position, brought up to date whatever was done to it. */
  view(): AnyState {
    const seat = this.#turn;
    const view = (this.#views[seat] ??= this.#emptyBoard.clone());
    this.#mirror(this.#state, view, this.#viewedAt[seat]);
    this.#viewedAt[seat] = this.#ply;
    return view as AnyState;
  }

  /** Plays the mover's answer if it is a legal move. Otherwise nothing changes. */
  submit(answer: unknown): boolean {
    if (typeof answer !== 'number' || !this.#state.isLegal(answer)) return false;
    this.#play(answer);
    if (this.#forfeitedSeats !== 0) this.#standIn();
    return true;
  }

  playRandomly(plies: number, rng: Rng): void {
    for (let ply = 0; ply < plies && !this.#isOver; ply++) this.#play(this.#state.randomMove(rng));
  }

  /** The mover forfeits. */
  forfeit(reason: ForfeitReason, detail: string): void {
    this.#forfeits = [...this.#forfeits, { seat: this.turn, ply: this.ply, reason, detail }];
    this.#forfeitedSeats |= 1 << this.turn;
    this.#isOver ||= this.#forfeits.length === this.players - 1;
    this.#standIn();
  }

  countLegalMoves(): number {
    return this.#state.legalMoves().length;
  }

  moveAt(ply: number): Move {
    return this.moves[ply];
  }

  /** The moves so far, in notation. */
  notation(): string[] {
    return notationOf(this.#state);
  }

  score(seat: number): number {
    return this.#state.score(seat);
  }

  /** 1 plus the number of seats that did better. Seats that forfeited share the last place. */
  rank(seat: number): number {
    const standing = this.#standing(seat);
    let rank = 1;
    for (let other = 0; other < this.players; other++) if (this.#standing(other) > standing) rank++;
    return rank;
  }

  #play(move: Move): void {
    const state = this.#state;
    state.play(move);
    this.moves[this.#ply++] = move;
    this.#turn = state.turn;
    if (state.isOver()) this.#isOver = true;
    else if (this.#ply === GAME_LIMITS.plies) throw gameFault(this.#game.name, ENDLESS, this.notation());
  }

  #standing(seat: number): number {
    return this.#hasForfeited(seat) ? -Infinity : this.#state.score(seat);
  }

  #hasForfeited(seat: number): boolean {
    return ((this.#forfeitedSeats >> seat) & 1) === 1;
  }

  #standIn(): void {
    while (!this.isOver() && this.#hasForfeited(this.turn)) this.#play(this.#game.standInMove(this.#state));
  }
}
