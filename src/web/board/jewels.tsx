import type { JSX } from 'preact';
import { COLOURS, type Colour, type GameRecord } from '../../match/record.ts';

/** A seat's look. The symbol tells owners apart without colour. */
export interface Jewel {
  readonly name: Colour;
  readonly colour: string;
  readonly light: string;
  readonly dark: string;
  /** A path that reaches about 10 units from the origin. */
  readonly symbol: string;
}

const DISC = 'M0-8.5a8.5 8.5 0 1 0 .01 0z';

export const JEWELS: readonly Jewel[] = [
  ['#d62b52', '#ff8aa1', '#7d0f2c', DISC],
  ['#2f6fe4', '#8fb8ff', '#16388c', 'M0-11 9 0 0 11-9 0z'],
  ['#12a06b', '#6fe3b2', '#075a3b', 'M-7.5-7.5h15v15h-15z'],
  ['#dd8f0c', '#ffd27a', '#844c00', 'M0-11 3-4 10.5-3.4 4.8 1.6 6.5 9 0 5-6.5 9-4.8 1.6-10.5-3.4-3-4z'],
  ['#9447dd', '#d0a6ff', '#511d86', 'M0-10 10 7H-10z'],
  ['#0d9fb5', '#7fe6f5', '#055866', 'M-3-10h6v7h7v6H3v7h-6V3h-7v-6h7z'],
  ['#e060b4', '#ffb3e4', '#8a2468', 'M0-10a10 10 0 1 0 .01 0zM0-5a5 5 0 1 1-.01 0z'],
  ['#7f9c14', '#cfe86f', '#455607', 'M-10-8h20v5.5h-20zM-10 2.5h20V8h-20z'],
].map(([colour, light, dark, symbol], at) => ({ name: COLOURS[at], colour, light, dark, symbol }));

/** The jewel of each seat, when the jewel numbered `first` starts. */
export function jewelsOf(players: number, first = 0): Jewel[] {
  return Array.from({ length: players }, (_, seat) => JEWELS[((first + seat) % players) % JEWELS.length]);
}

export function jewelsIn({ seats, colours }: Pick<GameRecord, 'seats' | 'colours'>): Jewel[] {
  return colours?.map((colour) => JEWELS[COLOURS.indexOf(colour)]) ?? jewelsOf(seats.length);
}

export function OwnerSymbol(props: { jewel: Jewel; x: number; y: number; scale: number }): JSX.Element {
  const { jewel, x, y, scale } = props;
  return <path class="symbol" d={jewel.symbol} transform={`translate(${x} ${y})scale(${scale})`} fill="#fff" />;
}

export function Badge({ jewel }: { jewel: Jewel }): JSX.Element {
  return (
    <svg class="badge" viewBox="-20 -20 40 40" aria-hidden="true">
      <rect x="-19" y="-19" width="38" height="38" rx="11" fill={jewel.colour} />
      <OwnerSymbol jewel={jewel} x={0} y={0} scale={1} />
    </svg>
  );
}
