import { signal, type Signal } from '@preact/signals';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import type { Move } from '../../games/contract.ts';
import type { AnyState } from '../../games/index.ts';
import { Match } from '../../match/match.ts';
import { identityOf } from '../../match/record.ts';
import { answerWith, type Decision } from '../../match/seats/remote.ts';
import { UNWATCHED, type Seat } from '../../match/seats/seat.ts';
import { stepsOf, type Step } from '../../match/timeline.ts';
import { NO_LIMITS } from '../../sdk/bot.ts';
import { jewelsOf, type Jewel } from '../board/jewels.tsx';
import { hashIn, type Opponent, type ShownGame } from '../page-data.ts';
import { Computer } from './computer.ts';
import { loadBot, Unavailable, type LoadedBot } from './loading.ts';
import { PERSON, type Setup } from './setup.ts';

/** A quick bot waits this long, so that people can follow its moves. */
const PACE_MS = 450;

export interface Standing {
  readonly state: AnyState;
  readonly record: ShownGame;
  readonly steps: readonly Step[];
  readonly over: boolean;
  /** What a person may play now. Empty while no person is to move. */
  readonly legal: readonly Move[];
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
  /** Why a computer cannot move for now. The match waits for `retry`. */
  readonly trouble = signal<Unavailable | undefined>(undefined);
  /** Each as it was first loaded, which is the version that plays the whole match. */
  readonly loaded = signal<ReadonlyMap<Opponent, LoadedBot>>(new Map());
  /** The standing whose record was downloaded. */
  readonly #saved = signal<Standing | undefined>(undefined);
  readonly #loading = new Map<Opponent, Promise<LoadedBot>>();
  /** The seats of people who have asked for their forced moves to be made for them. */
  readonly #automatic = new Set<number>();
  #match: Match;
  #decided: { readonly decision: Decision; readonly isPersonal: boolean }[] = [];
  /** Asks the computer that is being waited for. */
  #ask: (() => void) | undefined;
  #computers = new Map<number, Computer>();
  /** Ends the turn of the seat that is being waited for. */
  #answer: ((decision: Decision) => void) | undefined;
  readonly #fail = (error: unknown): void => {
    if (error instanceof Unavailable) this.trouble.value = error;
    else this.fault.value = error;
  };

  constructor(setup: Setup) {
    const { players, first } = setup;
    this.setup = setup;
    this.jewels = jewelsOf(players.length, first);
    this.players = [...players.slice(first), ...players.slice(0, first)];
    this.#match = this.#newMatch();
    this.standing = signal(this.#describe());
    this.#playOn().catch(this.#fail);
    this.#loadLiveBots();
  }

  /** Whether it has moves that are nowhere else. */
  get isUnsaved(): boolean {
    const standing = this.standing.value;
    return standing.played && this.#saved.value !== standing;
  }

  /** A person's move. */
  play(move: Move): void {
    if (this.standing.value.legal.length > 0) this.#answer?.({ move });
  }

  /** Makes the mover's only move, now and whenever it has no other. */
  playForcedMoves(): void {
    const { state, legal } = this.standing.value;
    this.play(legal[0]);
    this.#automatic.add(state.turn);
  }

  retry(): void {
    this.trouble.value = undefined;
    this.#loadLiveBots();
    this.#ask?.();
  }

  download(): void {
    const { record } = (this.#saved.value = this.standing.value);
    const href = `data:application/jsonl,${encodeURIComponent(`${JSON.stringify(record)}\n`)}`;
    Object.assign(document.createElement('a'), { href, download: `${record.game}-match.jsonl` }).click();
  }

  /** Returns to the last decision of a person. */
  undo(): void {
    const last = this.#lastPersonalDecision();
    if (last < 0) return;
    this.stop();
    this.#automatic.clear();
    this.#decided = this.#decided.slice(0, last);
    this.#match = this.#newMatch();
    this.#playOn().catch(this.#fail);
  }

  /** Stops the computers, and ignores any answer to the turn that is being waited for. */
  stop(): void {
    this.#answer = this.#ask = undefined;
    for (const computer of this.#computers.values()) computer.dismiss();
    this.#computers = new Map();
  }

  #lastPersonalDecision(): number {
    return this.#decided.findLastIndex(({ isPersonal }) => isPersonal);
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
      // A move that was made for a person needs no showing.
      if (this.#answer) this.standing.value = this.#describe();
      await waiting;
    }
    this.standing.value = this.#describe();
    this.stop();
  }

  #decisionOf(seat: number): Promise<Decision> {
    const [opponent, legal] = [this.players[seat], this.#match.referee.view().legalMoves()];
    const isAutomatic = this.#automatic.has(seat) && legal.length === 1;
    return new Promise((resolve) => {
      const answer = (decision: Decision): void => {
        // An undo or another match may have ended this turn meanwhile.
        if (this.#answer !== answer) return;
        this.#answer = this.#ask = undefined;
        this.#decided.push({ decision, isPersonal: !opponent && !isAutomatic });
        resolve(decision);
      };
      this.#answer = answer;
      if (isAutomatic) answer({ move: legal[0] });
      else if (opponent) (this.#ask = () => void this.#askComputer(seat, opponent).then(answer, this.#fail))();
    });
  }

  async #askComputer(seat: number, opponent: Opponent): Promise<Decision> {
    const [ask, pause] = [this.#ask, new Promise((go) => setTimeout(go, PACE_MS))];
    const bot = await this.#load(opponent);
    if (ask !== this.#ask) return new Promise(() => {});
    this.trouble.value = undefined;
    const computer = this.#computers.get(seat) ?? new Computer(bot, this.setup.pool);
    this.#computers.set(seat, computer);
    return (await Promise.all([computer.decide(this.#match.referee.view().history), pause]))[0];
  }

  #load(opponent: Opponent): Promise<LoadedBot> {
    const loading = this.#loading.get(opponent) ?? loadBot(opponent);
    this.#loading.set(opponent, loading);
    loading.then(
      (bot) =>
        this.loaded.peek().has(opponent) || (this.loaded.value = new Map([...this.loaded.peek(), [opponent, bot]])),
      () => this.#loading.delete(opponent),
    );
    return loading;
  }

  /** An author sees at once which version plays, or that it does not build. */
  #loadLiveBots(): void {
    for (const player of this.players) if (player && 'isLive' in player.source) this.#load(player).catch(this.#fail);
  }

  #labelOf(seat: number): string {
    const people = [...this.players.keys()].filter((each) => this.players[each] === null);
    const colourOf = (each: number): number => (each + this.setup.first) % this.players.length;
    const number = people.filter((each) => colourOf(each) <= colourOf(seat)).length;
    return this.players[seat]?.label ?? (people.length > 1 ? `${PERSON} ${number}` : PERSON);
  }

  #describe(): Standing {
    const { referee, notes } = this.#match;
    const over = referee.isOver();
    const record: ShownGame = {
      ...this.setup.pool,
      seats: this.players.map((_, seat) => this.#labelOf(seat)),
      bots: this.players
        .map((player) => player && (this.loaded.peek().get(player) ?? player))
        .map((bot) => bot && identityOf({ ...bot, hash: hashIn(this.setup.pool.game, bot) })),
      colours: this.jewels.map(({ name }) => name),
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
      steps: stepsOf(record),
      over,
      legal: !over && this.players[referee.turn] === null ? referee.view().legalMoves() : [],
      canUndo: this.#lastPersonalDecision() >= 0,
      played: this.#decided.length > 0,
    };
  }
}
