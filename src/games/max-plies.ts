// Ends a game that brings its own class at `maxPlies`. A subclass would not do: the class's own methods would take the
// limit for a seat that has no move left, and might score that as a loss.
import type { Game, Move, NumberBuffer, Rules, State } from './contract.ts';
import { freezeClass } from './freeze.ts';
import { hashOf } from './plain/positions.ts';
import type { Rng } from './rng.ts';

export type States = Pick<Game, 'newState' | 'mirror' | 'keyWithoutPly'>;

function membersOf(object: object | null): PropertyDescriptorMap {
  if (object === null || object === Object.prototype) return {};
  return { ...membersOf(Object.getPrototypeOf(object) as object | null), ...Object.getOwnPropertyDescriptors(object) };
}

export function endingAt(maxPliesOf: (rules: Rules) => number, { newState, mirror }: States): States {
  class LimitedState {
    readonly #own: State;
    readonly #maxPlies: number;

    constructor(own: State, maxPlies: number) {
      this.#own = own;
      this.#maxPlies = maxPlies;
    }

    /** Passes on every member that the limit leaves as it is, also those that only the game's own bots know. */
    static forward(sample: State): void {
      for (const [name, { value }] of Object.entries(membersOf(sample))) {
        if (Object.hasOwn(this.prototype, name)) continue;
        const member = name as keyof State;
        function call(this: LimitedState, ...given: unknown[]): unknown {
          return (this.#own[member] as (...given: unknown[]) => unknown)(...given);
        }
        function get(this: LimitedState): unknown {
          return this.#own[member];
        }
        Object.defineProperty(this.prototype, name, typeof value === 'function' ? { value: call } : { get });
      }
      freezeClass(this);
    }

    static mirror(this: void, source: LimitedState, target: LimitedState, settled: number): void {
      mirror(source.#own, target.#own, settled);
    }

    static keyWithoutPly(this: void, state: LimitedState): number {
      return state.#own.key();
    }

    get #isCut(): boolean {
      return this.#own.ply >= this.#maxPlies;
    }

    isOver(): boolean {
      return this.#isCut || this.#own.isOver();
    }

    legalMoves(): Move[] {
      return this.#isCut ? [] : this.#own.legalMoves();
    }

    generateMoves(buffer: NumberBuffer, start?: number): number {
      return this.#isCut ? 0 : this.#own.generateMoves(buffer, start);
    }

    isLegal(move: Move): boolean {
      return !this.#isCut && this.#own.isLegal(move);
    }

    play(move: Move): void {
      if (this.#isCut) throw new RangeError(`Cannot play ${move}: it is not a legal move here.`);
      this.#own.play(move);
    }

    clone(): LimitedState {
      return new LimitedState(this.#own.clone(), this.#maxPlies);
    }

    copyFrom(other: LimitedState): void {
      this.#own.copyFrom(other.#own);
    }

    key(): number {
      return hashOf(this.#own.key(), this.#own.ply) as number;
    }

    playout(rng: Rng, scores: NumberBuffer): void {
      const own = this.#own;
      const { ply } = own;
      while (!this.isOver()) own.play(own.randomMove(rng));
      for (let seat = 0; seat < own.rules.players; seat++) scores[seat] = own.score(seat);
      while (own.ply > ply) own.undo();
    }
  }

  return {
    newState(rules) {
      const own = newState(rules);
      if (!Object.isFrozen(LimitedState)) LimitedState.forward(own);
      return new LimitedState(own, maxPliesOf(rules)) as unknown as State;
    },
    mirror: LimitedState.mirror as unknown as States['mirror'],
    keyWithoutPly: LimitedState.keyWithoutPly as unknown as States['keyWithoutPly'],
  };
}
