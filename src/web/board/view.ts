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
}

/** What makes a board playable. `legal` is empty while no person is to move. */
export interface BoardInput {
  readonly legal: readonly Move[];
  readonly play: (move: Move) => void;
  /** Tells the person why an attempt was no move. */
  readonly refuse: (reason: string) => void;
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
  /** Follows the mover's name when there is more to say than "to move". */
  duty?(state: S): string | undefined;
  readonly hasAids?: boolean;
  /** Shown until the first move. */
  readonly invitation: string;
  readonly hintLabel: string;
  /** Paragraphs. */
  readonly help: readonly string[];
  readonly ruleLabels?: Readonly<Record<string, string>>;
}
