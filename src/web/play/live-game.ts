import { signal, type Signal } from '@preact/signals';
import type { Move } from '../../games/contract.ts';
import type { AnyState } from '../../games/index.ts';
import { Referee } from '../../match/referee.ts';
import { jewelsOf, type Jewel } from '../board/jewels.tsx';
import type { Opponent, ShownGame } from '../page-data.ts';
import { Computer } from './computer.ts';
import type { Answer } from './messages.ts';
import type { Setup } from './setup.ts';

/** A quick bot waits this long, so that people can follow its moves. */
const PACE_MS = 450;

interface Decision {
  readonly seat: number;
  readonly answer: Answer;
}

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
  readonly #referee: Referee;
  #decisions: Decision[] = [];
  #computers = new Map<number, Computer>();
  readonly #fail = (error: unknown): void => void (this.fault.value = error);

  constructor(setup: Setup) {
    const { pool, players, first } = setup;
    this.setup = setup;
    this.jewels = jewelsOf(players.length, first);
    this.players = [...players.slice(first), ...players.slice(0, first)];
    this.#referee = new Referee(pool);
    this.#rebuild();
    this.standing = signal(this.#describe());
    this.#askComputer().catch(this.#fail);
  }

  /** A person's move. */
  play(move: Move): void {
    if (this.standing.value.awaitsPerson) this.#decide({ move }).catch(this.#fail);
  }

  /** Returns to the last decision of a person. */
  undo(): void {
    const last = this.#lastPersonalDecision();
    if (last < 0) return;
    this.stop();
    this.#decisions = this.#decisions.slice(0, last);
    this.#rebuild();
    this.standing.value = this.#describe();
  }

  stop(): void {
    for (const computer of this.#computers.values()) computer.dismiss();
    this.#computers = new Map();
  }

  #lastPersonalDecision(): number {
    return this.#decisions.findLastIndex(({ seat }) => this.players[seat] === null);
  }

  #rebuild(): void {
    this.#referee.restart();
    for (const move of this.setup.opening) this.#referee.submit(move);
    for (const { answer } of this.#decisions) this.#submit(answer);
  }

  #submit(answer: Answer): void {
    if ('move' in answer) this.#referee.submit(answer.move);
    else this.#referee.forfeit(answer.reason, answer.detail);
  }

  async #decide(answer: Answer): Promise<void> {
    this.#decisions.push({ seat: this.#referee.turn, answer });
    this.#submit(answer);
    this.standing.value = this.#describe();
    if (this.#referee.isOver()) this.stop();
    else await this.#askComputer();
  }

  async #askComputer(): Promise<void> {
    const { turn, history } = this.standing.peek().state;
    const opponent = this.players[turn];
    if (!opponent) return;
    const computer = this.#computers.get(turn) ?? new Computer(opponent, this.setup.pool);
    this.#computers.set(turn, computer);
    const [answer] = await Promise.all([computer.choose(history), new Promise((go) => setTimeout(go, PACE_MS))]);
    // An undo or another match may have dismissed it meanwhile.
    if (this.#computers.get(turn) === computer) await this.#decide(answer);
  }

  #describe(): Standing {
    const referee = this.#referee;
    const over = referee.isOver();
    const record: ShownGame = {
      ...this.setup.pool,
      seats: this.players.map((player) => player?.label ?? 'Person'),
      openingPlies: this.setup.opening.length,
      moves: referee.notation(),
      scores: this.players.map((_, seat) => referee.score(seat)),
      ranks: this.players.map((_, seat) => referee.rank(seat)),
      forfeits: referee.forfeits,
      notes: this.#decisions.flatMap(({ answer }) => ('note' in answer && answer.note) || []),
    };
    return {
      state: referee.view().clone(),
      record,
      over,
      awaitsPerson: !over && this.players[referee.turn] === null,
      canUndo: this.#lastPersonalDecision() >= 0,
      played: this.#decisions.length > 0,
    };
  }
}
