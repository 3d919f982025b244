import type { Move } from '../../../games/contract.ts';
import type { TrigonyState } from '../../../games/trigony/state.ts';

export interface AreaPicture {
  readonly name: string;
  /** A seat, or -1. */
  readonly owner: number;
  /** The owned areas that give their owners an option on this one. */
  readonly optionsFrom: readonly number[];
  /** The next areas along its chain. */
  readonly links: readonly number[];
  readonly chainSize: number;
  /** Free, yet not for the mover to select. */
  readonly barred: boolean;
}

export interface TrigonyPicture {
  readonly width: number;
  readonly height: number;
  readonly areas: readonly AreaPicture[];
  readonly history: readonly Move[];
}

export function trigonyPicture(state: TrigonyState): TrigonyPicture {
  const owners = state.owners();
  const areas = owners.map((owner, area) => {
    const owned = state.neighbours(area).filter((neighbour) => owners[neighbour] >= 0);
    return {
      name: state.formatMove(area),
      owner,
      optionsFrom: owner < 0 ? owned : [],
      links: owned.filter((neighbour) => owners[neighbour] === owner),
      chainSize: state.chainSize(area),
      barred: owner < 0 && !state.isOver() && !state.isLegal(area),
    };
  });
  const { width, height } = state.rules;
  return { width, height, areas, history: state.history };
}
