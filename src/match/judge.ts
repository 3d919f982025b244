// The judge of moves in every game, for the terminal and the pages. It only asks a bot: see docs/solver.md.
import { cached } from '../base/maps.ts';
import { commonDivisor } from '../base/numerals.ts';
import type { Move, State } from '../games/contract.ts';
import { scoresOf } from '../games/features.ts';
import { startOf, type AnyState, type Pool } from '../games/index.ts';
import { Rng } from '../games/rng.ts';
import { twinsOf } from '../games/twins.ts';
import { NO_LIMITS, type AnyBot, type MoveReport } from '../sdk/bot.ts';
import { resolveParams } from '../sdk/params.ts';
import { sureGain, type JudgedValue, type MoveJudgement, type MoveValue } from './judgement.ts';

/** The unit of every search: so many nodes, or else the nodes of about so many milliseconds. */
export interface Effort {
  readonly nodes?: number;
  readonly ms?: number;
}

export const USUAL_MS = 40;
/** The search for a hint or a proof takes so many units. */
const THOROUGH = 10;
/** The units for each search of each line. They differ, so that a search without chance varies too. */
const LINES = [0.5, 0.35, 0.25, 0.18];
/** The noise combines so many times the scatter of the estimates, and this share of the game's grain. */
const NOISE = { scatters: 2.5, grains: 0.6 };
const RANDOM_GAMES = 32;

/** What one search says of a position, for its mover. */
interface Opinion {
  readonly move: Move;
  readonly margin: number;
  readonly proved: boolean;
}

/** A proof needs no symmetry, and so does not depend on the game having stated its own rightly. */
const itself = (move: Move): Move => move;
const toHundredths = (points: number): number => Math.round(100 * points) / 100 + 0;
const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

function leadOf(scores: readonly number[], seat: number): number {
  return scores[seat] - Math.max(...scores.toSpliced(seat, 1));
}

function after(state: State, move: Move): State {
  const next = state.clone();
  next.play(move);
  return next;
}

/** The least by which the final margins of random games differ. A real mistake is seldom smaller. */
export function grainOf(pool: Pool): number {
  const start = startOf(pool);
  const scores = scoresOf(start);
  const leads = Array.from({ length: RANDOM_GAMES }, (_, seed) => {
    start.playout(new Rng(seed), scores);
    return leadOf(scores, 0);
  });
  return leads.reduce((grain, lead) => commonDivisor(grain, Math.abs(lead - leads[0])), 0) || 1;
}

/** Each answer depends on the position alone, so a move that it advises is never one that it faults. */
export class Judge {
  readonly #bot: AnyBot;
  readonly #pool: Pool;
  readonly #effort: Effort;
  readonly #opinions = new Map<string, Opinion>();
  readonly #twinsByPosition = new Map<string, Map<Move, Move>>();
  #grain: number | undefined;

  /** The bot has the parameter `effort`, answers at once, and reports as `strongest` does. */
  constructor(bot: AnyBot, pool: Pool, effort: Effort = {}) {
    this.#bot = bot;
    this.#pool = pool;
    this.#effort = effort;
  }

  /** The best move by a thorough search, which proves it where it can. */
  advise(state: State): Opinion {
    return this.#ask(state, THOROUGH);
  }

  /** Moves that are the same under a symmetry of the position get the same value. */
  values(state: State, moves: readonly Move[]): JudgedValue[] {
    const twins = this.#isProved(state) ? itself : this.#twins(state);
    return moves.map((move) => ({
      ...this.#value(state, twins(move), true),
      move: state.formatMove(move),
      mistake: (this.prove(state, move) ?? this.judge(state, move)).loss > 0,
    }));
  }

  /** Quick searches clear most moves. One that they find at all worse is measured thoroughly against the advice. */
  judge(state: State, move: Move): MoveJudgement {
    const first = this.#against(this.#ask(state, 1), state, move, false);
    return first.loss === 0 ? first : this.#against(this.advise(state), state, move);
  }

  /** The judgement by a thorough search, if that proves it. */
  prove(state: State, move: Move): MoveJudgement | undefined {
    const judgement = this.#isProved(state) ? this.#against(this.advise(state), state, move) : undefined;
    return judgement?.proved ? judgement : undefined;
  }

  #isProved(state: State): boolean {
    return state.rules.players === 2 && this.advise(state).proved;
  }

  #against({ move: best, margin, proved }: Opinion, state: State, move: Move, isThorough = true): MoveJudgement {
    const name = state.formatMove(move);
    const sound = { ply: state.ply, seat: state.turn, move: name, best: name, loss: 0 };
    const twins = best === move || proved ? itself : this.#twins(state);
    if (twins(best) === twins(move)) return { ...sound, margin: toHundredths(margin), proved };
    const played = this.#value(state, twins(move), isThorough || proved);
    const better = proved ? { move: name, margin, proved, noise: 0 } : this.#value(state, twins(best), isThorough);
    const loss = Math.max(0, isThorough ? sureGain(better, played) : better.margin - played.margin);
    const basis = { margin: Math.max(better.margin, played.margin), proved: proved && played.proved };
    return { ...sound, best: loss > 0 ? state.formatMove(best) : name, loss, ...basis };
  }

  #ask(state: State, units: number, seed = 0): Opinion {
    return cached(this.#opinions, `${units} ${seed} ${state.history.join()}`, () => this.#search(state, units, seed));
  }

  #search(state: State, units: number, seed: number): Opinion {
    const { nodes, ms = USUAL_MS } = this.#effort;
    let said: MoveReport = {};
    const player = this.#bot.create({
      params: resolveParams(this.#bot.params ?? {}, { effort: Math.max(1, units * ms) }),
      rng: new Rng(seed),
      seat: state.turn,
      report: (report) => void (said = report),
      log() {},
    });
    const limits = { ...NO_LIMITS, nodes: nodes === undefined ? null : Math.ceil(units * nodes) };
    const move = player.choose(state.clone() as AnyState, limits) as Move;
    return { move, margin: said.eval ?? 0, proved: said.note === 'proved' && state.rules.players === 2 };
  }

  #twins(state: State): (move: Move) => Move {
    const twins = cached(this.#twinsByPosition, state.history.join(), () => twinsOf(this.#pool, state));
    return (move) => twins.get(move) as Move;
  }

  #value(state: State, move: Move, isThorough: boolean): MoveValue {
    const [seat, next, name] = [state.turn, after(state, move), state.formatMove(move)];
    const exactly = (margin: number): MoveValue => ({ move: name, margin: margin + 0, proved: true, noise: 0 });
    if (next.isOver()) return exactly(leadOf(scoresOf(next), seat));
    const lines: number[][] = [];
    // Short searches share a horizon, so they can agree and all be wrong. A far longer one shows that as scatter.
    if (state.rules.players === 2) {
      const reply = isThorough ? this.advise(next) : this.#ask(next, LINES[0], 1);
      const margin = next.turn === seat ? reply.margin : -reply.margin;
      if (reply.proved) return exactly(margin);
      if (isThorough) lines.push([margin]);
    } else if (isThorough) lines.push(this.#line(next, seat, THOROUGH / 2, 0));
    lines.push(...LINES.map((units, seed) => this.#line(next, seat, units, seed + 1)));
    const margin = meanOf(lines.map((line) => line[line.length - 1]));
    const scatter = Math.sqrt(meanOf(lines.flat().map((estimate) => (estimate - margin) ** 2)));
    const noise = Math.hypot(NOISE.scatters * scatter, NOISE.grains * (this.#grain ??= grainOf(this.#pool)));
    return { move: name, margin: toHundredths(margin), proved: false, noise: toHundredths(noise) };
  }

  /** The bot plays every seat until `seat` is to move again. Returns what each search said of that seat's margin. */
  #line(from: State, seat: number, units: number, seed: number): number[] {
    const state = from.clone();
    const { players } = state.rules;
    const estimates: number[] = [];
    while (!state.isOver()) {
      const { move, margin } = this.#ask(state, (2 * units) / players, seed);
      if (state.turn === seat) return [...estimates, margin];
      if (players === 2) estimates.push(-margin);
      state.play(move);
    }
    return [...estimates, leadOf(scoresOf(state), seat)];
  }
}
