// What a game brings to the pages. Its state becomes a picture, which is plain data; drawing that takes no rules.
import type { JSX } from 'preact';
import type { Move, State } from '../../games/contract.ts';
import type { Jewel } from './jewels.tsx';
import type { Box } from './plane.ts';

/** The aids that a board can show. */
export interface Aids {
  readonly options: boolean;
  readonly chains: boolean;
  readonly lastMove: boolean;
  readonly barred: boolean;
}

export const ALL_AIDS: Aids = { options: true, chains: true, lastMove: true, barred: true };

export interface ViewProps<Picture> {
  readonly picture: Picture;
  /** By seat. */
  readonly jewels: readonly Jewel[];
  readonly aids: Aids;
  /** A hint, or the better move. */
  readonly suggestion?: Move;
  /** So many of the last moves are marked. By default, one. */
  readonly marked?: number;
}

/** What makes a board playable. `legal` is empty while no person is to move. */
export interface BoardInput {
  readonly legal: readonly Move[];
  readonly play: (move: Move) => void;
  /** Tells the person why an attempt was no move. */
  readonly refuse: (reason: string) => void;
}

export interface Rule {
  readonly title: string;
  readonly text: string;
  readonly Picture?: () => JSX.Element;
}

export interface GameView<S extends State = State, Picture = unknown> {
  pictureOf(state: S): Picture;
  boxOf(picture: Picture): Box;
  /** The content of an SVG with that box, for replay and export. */
  Drawing(this: void, props: ViewProps<Picture>): JSX.Element;
  Playable(this: void, props: ViewProps<Picture> & { input: BoardInput }): JSX.Element;
  /** Buttons beside the board, for moves that have no place on it. */
  Actions?(this: void, props: { state: S; input: Omit<BoardInput, 'refuse'> }): JSX.Element;
  /** Stands above the help. */
  Demonstration?(this: void): JSX.Element;
  /** A short course on a board of its own. */
  Lesson?(this: void): JSX.Element;
  /** For a large board: the pixels for each unit of its box at which it is easy to play on. */
  playableScale?(picture: Picture): number | undefined;
  /** For a mover that is shut out: what follows its name, and the offer to make its only move from now on. */
  duty?(state: S): { readonly text: string; readonly offer: string } | undefined;
  readonly hasAids?: boolean;
  /** Shown until the first move. */
  readonly invitation: string;
  readonly hintLabel: string;
  readonly help: readonly Rule[];
  readonly ruleLabels?: Readonly<Record<string, string>>;
}
