// The one place where a game's state becomes plain data. The views draw that data and know no rules.
import type { Move } from '../../games/contract.ts';
import type { DuelState } from '../../games/duel/state.ts';
import type { AnyState } from '../../games/index.ts';
import type { TrigonyState } from '../../games/trigony/state.ts';
import type { Jewel } from './jewels.tsx';

export interface DuelPicture {
  readonly game: 'duel';
  /** In the order played. */
  readonly bands: readonly Move[];
  /** The seat that owns each triangle, or -1. */
  readonly owners: readonly number[];
}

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
  readonly game: 'trigony';
  readonly width: number;
  readonly height: number;
  readonly areas: readonly AreaPicture[];
  readonly lastMove?: Move;
}

export type Picture = DuelPicture | TrigonyPicture;

/** The aids that a Trigony board can show. */
export interface Aids {
  readonly options: boolean;
  readonly chains: boolean;
  readonly lastMove: boolean;
  readonly barred: boolean;
}

export const ALL_AIDS: Aids = { options: true, chains: true, lastMove: true, barred: true };

export interface ViewProps<P extends Picture = Picture> {
  readonly picture: P;
  /** By seat. */
  readonly jewels: readonly Jewel[];
  readonly aids: Aids;
  /** A hint, or the better move. */
  readonly suggestion?: Move;
}

/** What makes a board playable. `legal` is empty while no person is to move. */
export interface BoardInput {
  readonly legal: readonly Move[];
  readonly play: (move: Move) => void;
  /** Tells the person why an attempt was no move. */
  readonly refuse: (reason: string) => void;
}

export function duelPicture(state: DuelState): DuelPicture {
  return { game: 'duel', bands: state.history, owners: state.owners() };
}

function trigonyPicture(state: TrigonyState): TrigonyPicture {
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
  return { game: 'trigony', width, height, areas, lastMove: state.history.at(-1) };
}

export function pictureOf(state: AnyState): Picture {
  return state.game === 'duel' ? duelPicture(state) : trigonyPicture(state);
}
