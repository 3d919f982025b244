// The judge, as a thread runs it. `judging.ts` asks for these tasks.
import strongest from '../../bots/strongest.ts';
import type { Move } from '../games/contract.ts';
import { stateAfter, type Pool } from '../games/index.ts';
import { Judge, type Effort } from '../match/judge.ts';
import type { JudgedValue, MoveJudgement } from '../match/judgement.ts';
import type { AnyBot } from '../sdk/bot.ts';

interface Case {
  readonly pool: Pool;
  /** From the start of the game. */
  readonly moves: readonly string[];
  readonly effort: Effort;
}

let setup: void | Promise<void>;

async function judgeOf({ pool, effort }: Case): Promise<Judge> {
  await (setup ??= strongest.setup?.());
  return new Judge(strongest as AnyBot, pool, effort);
}

export async function values(asked: Case & { readonly candidates: readonly Move[] }): Promise<JudgedValue[]> {
  return (await judgeOf(asked)).values(stateAfter(asked.pool, asked.moves), asked.candidates);
}

/** Judges the last of the moves. */
export async function judgement(asked: Case): Promise<MoveJudgement> {
  const state = stateAfter(asked.pool, asked.moves);
  const move = state.moveAt(state.ply - 1);
  state.undo();
  return (await judgeOf(asked)).judge(state, move);
}

/** Judges the moves at these plies, which descend, until one cannot be proved. */
export async function proofs(asked: Case & { readonly plies: readonly number[] }): Promise<MoveJudgement[]> {
  const [judge, end] = [await judgeOf(asked), stateAfter(asked.pool, asked.moves)];
  const state = end.clone();
  const proved: MoveJudgement[] = [];
  for (const ply of asked.plies) {
    while (state.ply > ply) state.undo();
    const next = judge.prove(state, end.moveAt(ply));
    if (!next) break;
    proved.push(next);
  }
  return proved;
}
