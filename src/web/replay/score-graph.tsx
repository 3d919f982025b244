import type { JSX } from 'preact';
import type { Step } from '../../match/timeline.ts';
import { OwnerSymbol, type Jewel } from '../board/jewels.tsx';
import { outline, point, type Point } from '../board/plane.ts';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 116, 46, 330, 10, 98];

interface GraphProps {
  readonly steps: readonly Step[];
  /** The scores before the first move. */
  readonly start: readonly number[];
  readonly jewels: readonly Jewel[];
  readonly ply: number;
  readonly seek: (ply: number) => void;
}

export function ScoreGraph({ steps, start, jewels, ply, seek }: GraphProps): JSX.Element {
  const plies = Math.max(1, steps.length);
  const course = [start, ...steps.map(({ scores }) => scores)];
  const most = Math.max(1, ...course.map((scores) => Math.max(...scores)));
  const least = Math.min(0, ...course.map((scores) => Math.min(...scores)));
  const xOf = (at: number): number => LEFT + ((RIGHT - LEFT) * at) / plies;
  const place = (seat: number, at: number): Point =>
    point(xOf(at), BOTTOM - ((BOTTOM - TOP) * (course[at][seat] - least)) / (most - least));
  const opening = steps.filter((step) => step.origin === 'opening').length;
  const lost = steps.findIndex((step) => step.lostGame);

  function scrub(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    seek(Math.round(((((event.clientX - left) * WIDTH) / width - LEFT) * plies) / (RIGHT - LEFT)));
  }

  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Score graph"
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      <rect x={LEFT} y={TOP} width={xOf(opening) - LEFT} height={BOTTOM - TOP} fill="#ffffff0f" />
      <path d={`M${LEFT} ${TOP}H${RIGHT}M${LEFT} ${BOTTOM}H${RIGHT}`} stroke="#ffffff26" />
      <g fill="currentColor" font-size="13" text-anchor="end">
        <text x={LEFT - 8} y={TOP + 4}>
          {most}
        </text>
        <text x={LEFT - 8} y={BOTTOM + 4}>
          {least}
        </text>
        <text x={RIGHT} y={HEIGHT - 4}>
          ply {steps.length}
        </text>
      </g>
      {lost >= 0 && <path d={`M${xOf(lost)} ${TOP}V${BOTTOM}`} stroke="#ff8f7d" stroke-dasharray="3 3" />}
      {jewels.map((jewel, seat) => (
        <polyline
          key={seat}
          points={outline(Array.from({ length: steps.length + 1 }, (_, at) => place(seat, at)))}
          fill="none"
          stroke={jewel.light}
          stroke-width="1.8"
          stroke-linejoin="round"
        />
      ))}
      <path d={`M${xOf(ply)} ${TOP}V${BOTTOM}`} stroke="#fff9" />
      {jewels.map((jewel, seat) => (
        <g key={seat}>
          <circle cx={place(seat, ply).x} cy={place(seat, ply).y} r="6.5" fill={jewel.colour} />
          <OwnerSymbol jewel={jewel} {...place(seat, ply)} scale={0.4} />
        </g>
      ))}
    </svg>
  );
}
