import type { Game, Move, State } from '../games/contract.ts';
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
  readonly #game: Game;
  readonly #emptyBoard: State;
  readonly #state: State;
  /** New in each game, so that nothing a bot attaches to its own reaches the seat's next bot. */
  readonly #views: (State | null)[];
  /** The ply at which each seat last got its view. */
  readonly #viewedAt: number[];
  #forfeits = NO_FORFEITS;
  #forfeitedSeats = 0;

  constructor(pool: Pool) {
    this.players = pool.rules.players;
    this.#game = gameOf(pool);
    this.#emptyBoard = this.#game.newState(frozenCopy(pool.rules));
    this.#state = this.#emptyBoard.clone();
    this.#views = Array.from({ length: this.players }, () => null);
    this.#viewedAt = this.#views.map(() => 0);
  }

  get turn(): number {
    return this.#state.turn;
  }

  get ply(): number {
    return this.#state.ply;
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
  }

  isOver(): boolean {
    return this.#state.isOver() || this.#forfeits.length === this.players - 1;
  }

  /** The mover's own copy of the position, brought up to date whatever was done to it. */
  view(): AnyState {
    const seat = this.#state.turn;
    const view = (this.#views[seat] ??= this.#emptyBoard.clone());
    this.#game.mirror(this.#state, view, this.#viewedAt[seat]);
    this.#viewedAt[seat] = this.#state.ply;
    return view as AnyState;
  }

  /** Plays the mover's answer if it is a legal move. Otherwise nothing changes. */
  submit(answer: unknown): boolean {
    if (typeof answer !== 'number' || !this.#state.isLegal(answer)) return false;
    this.#state.play(answer);
    if (this.#forfeitedSeats !== 0) this.#standIn();
    return true;
  }

  playRandomly(plies: number, rng: Rng): void {
    for (let ply = 0; ply < plies && !this.#state.isOver(); ply++) this.#state.play(this.#state.randomMove(rng));
  }

  /** The mover forfeits. */
  forfeit(reason: ForfeitReason, detail: string): void {
    this.#forfeits = [...this.#forfeits, { seat: this.turn, ply: this.ply, reason, detail }];
    this.#forfeitedSeats |= 1 << this.turn;
    this.#standIn();
  }

  countLegalMoves(): number {
    return this.#state.legalMoves().length;
  }

  moveAt(ply: number): Move {
    return this.#state.moveAt(ply);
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

  #standing(seat: number): number {
    return this.#hasForfeited(seat) ? -Infinity : this.#state.score(seat);
  }

  #hasForfeited(seat: number): boolean {
    return ((this.#forfeitedSeats >> seat) & 1) === 1;
  }

  #standIn(): void {
    while (!this.isOver() && this.#hasForfeited(this.turn)) this.#state.play(this.#game.standInMove(this.#state));
  }
}
