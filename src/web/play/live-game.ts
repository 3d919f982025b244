import { signal, type Signal } from '@preact/signals';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import type { Move } from '../../games/contract.ts';
import type { AnyState } from '../../games/index.ts';
import { Match } from '../../match/match.ts';
import { answerWith, type Decision } from '../../match/seats/remote.ts';
import { UNWATCHED, type Seat } from '../../match/seats/seat.ts';
import { NO_LIMITS } from '../../sdk/bot.ts';
import { jewelsOf, type Jewel } from '../board/jewels.tsx';
import type { Opponent, ShownGame } from '../page-data.ts';
import { Computer } from './computer.ts';
import type { Setup } from './setup.ts';

/** A quick bot waits this long, so that people can follow its moves. */
const PACE_MS = 450;

export interface Standing {
  readonly state: AnyState;
  readonly record: ShownGame;
  readonly over: boolean;
  /** A person is to move. */
  readonly awaitsPerson: boolean;
  readonly canUndo: boolean;
  /** Somebody has moved since the match began. */
  readonly played: boolean;
}

/** One game between people and computers. Computers move by themselves until `stop`. */
export class LiveGame {
  readonly setup: Setup;
  /** By seat, as are `players`. */
  readonly jewels: readonly Jewel[];
  readonly players: readonly (Opponent | null)[];
  readonly standing: Signal<Standing>;
  /** What the game threw, which ends the match without a result. */
  readonly fault = signal<unknown>(undefined);
  #match: Match;
  #decided: { readonly seat: number; readonly decision: Decision }[] = [];
  #computers = new Map<number, Computer>();
  /** Ends the turn of the seat that is being waited for. */
  #answer: ((decision: Decision) => void) | undefined;
  readonly #fail = (error: unknown): void => void (this.fault.value = error);

  constructor(setup: Setup) {
    const { players, first } = setup;
    this.setup = setup;
    this.jewels = jewelsOf(players.length, first);
    this.players = [...players.slice(first), ...players.slice(0, first)];
    this.#match = this.#newMatch();
    this.standing = signal(this.#describe());
    this.#playOn().catch(this.#fail);
  }

  /** A person's move. */
  play(move: Move): void {
    if (this.standing.value.awaitsPerson) this.#answer?.({ move });
  }

  /** Returns to the last decision of a person. */
  undo(): void {
    const last = this.#lastPersonalDecision();
    if (last < 0) return;
    this.stop();
    this.#decided = this.#decided.slice(0, last);
    this.#match = this.#newMatch();
    this.#playOn().catch(this.#fail);
  }

  /** The turn that is being waited for never ends. */
  stop(): void {
    this.#answer = undefined;
    for (const computer of this.#computers.values()) computer.dismiss();
    this.#computers = new Map();
  }

  #lastPersonalDecision(): number {
    return this.#decided.findLastIndex(({ seat }) => this.players[seat] === null);
  }

  /** Its seats first repeat what has been decided. */
  #newMatch(): Match {
    const { pool, opening } = this.setup;
    const past = [...this.#decided];
    const seats = this.players.map((_, seat): Seat => ({
      choose: (turn) => {
        const repeated = past.shift();
        if (repeated) return answerWith(repeated.decision, turn);
        return this.#decisionOf(seat).then((decision) => answerWith(decision, turn));
      },
    }));
    const settings = { ...pool, seed: 0, openingPlies: 0, limits: NO_LIMITS, guards: DEFAULT_GUARDS, notes: true };
    const match = new Match(settings, UNWATCHED);
    match.begin(0, seats, opening);
    return match;
  }

  async #playOn(): Promise<void> {
    for (let waiting = this.#match.advance(); waiting; waiting = this.#match.advance()) {
      this.standing.value = this.#describe();
      await waiting;
    }
    this.standing.value = this.#describe();
    this.stop();
  }

  #decisionOf(seat: number): Promise<Decision> {
    return new Promise((resolve) => {
      this.#answer = (decision) => {
        this.#answer = undefined;
        this.#decided.push({ seat, decision });
        resolve(decision);
      };
      const opponent = this.players[seat];
      if (opponent) this.#askComputer(seat, opponent).catch(this.#fail);
    });
  }

  async #askComputer(seat: number, opponent: Opponent): Promise<void> {
    const computer = this.#computers.get(seat) ?? new Computer(opponent, this.setup.pool);
    this.#computers.set(seat, computer);
    const { history } = this.#match.referee.view();
    const [decision] = await Promise.all([computer.decide(history), new Promise((go) => setTimeout(go, PACE_MS))]);
    // An undo or another match may have dismissed it meanwhile.
    if (this.#computers.get(seat) === computer) this.#answer?.(decision);
  }

  #describe(): Standing {
    const { referee, notes } = this.#match;
    const over = referee.isOver();
    const record: ShownGame = {
      ...this.setup.pool,
      seats: this.players.map((player) => player?.label ?? 'Person'),
      openingPlies: this.setup.opening.length,
      moves: referee.notation(),
      scores: this.players.map((_, seat) => referee.score(seat)),
      ranks: this.players.map((_, seat) => referee.rank(seat)),
      forfeits: referee.forfeits,
      notes: [...notes],
    };
    return {
      state: referee.view().clone(),
      record,
      over,
      awaitsPerson: !over && this.players[referee.turn] === null,
      canUndo: this.#lastPersonalDecision() >= 0,
      played: this.#decided.length > 0,
    };
  }
}
