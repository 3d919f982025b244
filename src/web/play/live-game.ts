import { signal, type Signal } from '@preact/signals';
import { messageOf } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { profileOfGame, type AnyState } from '../../games/index.ts';
import { botFor } from '../../match/level-settings.ts';
import { identityOf, PERSON } from '../../match/record.ts';
import { Referee } from '../../match/referee.ts';
import type { Decision } from '../../match/seats/remote.ts';
import { stepsOf, type Step } from '../../match/timeline.ts';
import { plays } from '../../sdk/profile.ts';
import { jewelsOf, type Jewel } from '../board/jewels.tsx';
import { hashIn, type Opponent, type ShownGame } from '../page-data.ts';
import { Computer } from './computer.ts';
import { loadBot, Unavailable, type LoadedBot } from './loading.ts';
import type { Setup } from './setup.ts';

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
  readonly #referee: Referee;
  readonly #computers = new Map<number, Computer>();
  #decided: { readonly decision: Decision; readonly isPersonal: boolean }[] = [];
  /** Counts up whenever a computer's answer is no longer wanted. */
  #question = 0;
  readonly #fail = (error: unknown): void => {
    if (error instanceof Unavailable) this.trouble.value = error;
    else this.fault.value = error;
  };

  constructor(setup: Setup) {
    const { players, first } = setup;
    this.setup = setup;
    this.jewels = jewelsOf(players.length, first);
    this.players = [...players.slice(first), ...players.slice(0, first)];
    this.#referee = new Referee(setup.pool);
    this.#restart();
    this.standing = signal(this.#describe());
    this.#askComputer().catch(this.#fail);
    this.#loadLiveBots();
  }

  /** Whether it has moves that are nowhere else. */
  get isUnsaved(): boolean {
    const standing = this.standing.value;
    return standing.played && this.#saved.value !== standing;
  }

  /** Whether it only stands at the position that it goes on from. */
  get isAtOpening(): boolean {
    return !this.standing.value.played && this.setup.opening.length > 0;
  }

  /** A person's move. */
  play(move: Move): void {
    if (this.standing.value.legal.includes(move)) this.#decide({ move }, true);
  }

  /** Makes the mover's only move, now and whenever it has no other. */
  playForcedMoves(): void {
    const { state, legal } = this.standing.value;
    this.#automatic.add(state.turn);
    this.play(legal[0]);
  }

  retry(): void {
    this.stop();
    this.trouble.value = undefined;
    this.#loadLiveBots();
    this.#askComputer().catch(this.#fail);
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
    this.#restart();
    this.#playOn();
  }

  /** Stops the computers, and ignores any answer to the turn that is being waited for. */
  stop(): void {
    this.#question++;
    for (const computer of this.#computers.values()) computer.dismiss();
    this.#computers.clear();
  }

  #lastPersonalDecision(): number {
    return this.#decided.findLastIndex(({ isPersonal }) => isPersonal);
  }

  /** Plays the opening, and then all that has been decided. */
  #restart(): void {
    this.#referee.restart();
    for (const move of this.setup.opening) this.#referee.submit(move);
    for (const { decision } of this.#decided) this.#submit(decision);
  }

  #submit(decision: Decision): void {
    if ('move' in decision) this.#referee.submit(decision.move);
    else this.#referee.forfeit(decision.reason, decision.detail);
  }

  #decide(decision: Decision, isPersonal: boolean): void {
    try {
      this.#decided.push({ decision, isPersonal });
      this.#submit(decision);
      const legal = this.#legalForPerson();
      if (legal.length === 1 && this.#automatic.has(this.#referee.turn)) this.#decide({ move: legal[0] }, false);
      else this.#playOn();
    } catch (error) {
      this.#fail(error);
    }
  }

  #playOn(): void {
    this.standing.value = this.#describe();
    if (this.#referee.isOver()) this.stop();
    else this.#askComputer().catch(this.#fail);
  }

  /** Does nothing unless a computer is to move. */
  async #askComputer(): Promise<void> {
    const { state, over } = this.standing.peek();
    const opponent = this.players[state.turn];
    if (over || !opponent) return;
    const [question, pause] = [++this.#question, new Promise((go) => setTimeout(go, PACE_MS))];
    const bot = await this.#load(opponent);
    if (question !== this.#question) return;
    this.trouble.value = undefined;
    const computer = this.#computers.get(state.turn) ?? new Computer(bot, this.setup.pool);
    this.#computers.set(state.turn, computer);
    const [decision] = await Promise.all([computer.decide(state.history), pause]);
    if (question === this.#question) this.#decide(decision, false);
  }

  #legalForPerson(): Move[] {
    const referee = this.#referee;
    return referee.isOver() || this.players[referee.turn] ? [] : referee.view().legalMoves();
  }

  async #fetch(opponent: Opponent): Promise<LoadedBot> {
    const bot = await loadBot(opponent);
    const { pool } = this.setup;
    if (!plays(bot, pool.game)) throw new Unavailable(`${bot.label} no longer plays ${profileOfGame(pool).title}.`);
    try {
      return { ...bot, ...botFor(bot, pool, { request: 'add ":nearest=true" to the ladder\'s name in the command' }) };
    } catch (error) {
      throw new Unavailable(`${bot.label} cannot play by these rules.`, messageOf(error));
    }
  }

  #load(opponent: Opponent): Promise<LoadedBot> {
    const loading = this.#loading.get(opponent) ?? this.#fetch(opponent);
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
    const referee = this.#referee;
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
      notes: this.#decided.flatMap(({ decision }) => ('move' in decision && decision.note) || []),
    };
    return {
      state: referee.view().clone(),
      record,
      steps: stepsOf(record),
      over: referee.isOver(),
      legal: this.#legalForPerson(),
      canUndo: this.#lastPersonalDecision() >= 0,
      played: this.#decided.length > 0,
    };
  }
}
