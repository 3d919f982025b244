// What a game brings to the pages. A view only reads the state, and is told which moves a person may make.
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

export interface ViewProps<S extends State = State> {
  readonly state: S;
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

/** A paragraph of the help. */
export interface HelpTopic {
  readonly title: string;
  readonly text: string;
  /** A position to show below it. `Marks` are drawn over the board. */
  readonly example?: { state: () => State; label: string; aids?: Aids; Marks?: () => JSX.Element[] };
}

export interface GameView<S extends State = State> {
  boxOf(state: S): Box;
  /** The content of an SVG with that box, for replay and export. */
  Drawing(this: void, props: ViewProps<S>): JSX.Element;
  Playable(this: void, props: ViewProps<S> & { input: BoardInput }): JSX.Element;
  /** Stands above the help. */
  Demonstration?(this: void): JSX.Element;
  /** A short course on a board of its own. */
  Lesson?(this: void): JSX.Element;
  /** For a large board: the pixels for each unit of its box at which it is easy to play on. */
  playableScale?(state: S): number | undefined;
  /** Only in a game where one may pass. */
  passMove?(state: S): Move;
  readonly hasAids?: boolean;
  /** Shown until the first move. */
  readonly invitation: string;
  readonly hintLabel: string;
  readonly help: readonly HelpTopic[];
  /** Other rules that make a better match than these, with the reason and the words for the button. */
  advice?(rules: S['rules']): { reason: string; label: string; rules: Record<string, number> } | undefined;
  readonly ruleLabels?: Readonly<Record<string, string>>;
}
