import { dot, rectY, ruleX, ruleY, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { PoolRatings, Rating } from '../../stats/pool.ts';
import { milliseconds } from '../../web/words.ts';
import { Chart, INK, Panel } from '../chart.tsx';

const MOST_BARS = 30;
const MARK_RADIUS = 11;
/** Of the chart of strength against time, inside its margins and insets. */
const PLOT_AREA = { width: 350, height: 152 };

/** `margins` counts the games by their winning margin. */
export function Margins({ margins }: { margins: ReadonlyMap<number, number> }): JSX.Element | null {
  if (margins.size === 0) return null;
  // Two-player Triangle Duel has only even margins, and bars one point wide would leave gaps.
  const unit = [...margins.keys()].every((margin) => margin % 2 === 0) ? 2 : 1;
  const width = unit * Math.ceil((Math.max(...margins.keys()) + unit) / (unit * MOST_BARS));
  const total = [...margins.values()].reduce((sum, games) => sum + games);
  const shares = new Map<number, number>();
  for (const [margin, games] of margins) {
    const start = margin - (margin % width) - unit / 2;
    shares.set(start, (shares.get(start) ?? 0) + (100 * games) / total);
  }
  const bars = [...shares].map(([start, share]) => ({ start, end: start + width, share }));
  return (
    <Panel title="Margins" caption="The winner's lead over the second, in games without a forfeit. 0 is a draw.">
      <Chart
        label="Histogram of winning margins"
        x={{ label: 'Points', tickFormat: (points: number) => (Number.isInteger(points) ? points : '') }}
        y={{ label: 'Games (%)' }}
        marks={[rectY(bars, { x1: 'start', x2: 'end', y: 'share', fill: INK.blue, insetRight: 1 }), ruleY([0])]}
      />
    </Panel>
  );
}

/** The bots whose marks have room for their numbers, the strongest first. The axis of time spans `decades`. */
function apart<Timed extends Rating>(bots: readonly Timed[], decades: number): Timed[] {
  const elos = bots.flatMap(({ elo, low, high, bound }) => (bound ? [elo] : [low, high]));
  const span = Math.max(...elos) - Math.min(...elos) || 1;
  const distance = (one: Rating, other: Rating): number =>
    Math.hypot(
      (PLOT_AREA.width * Math.log10(Number(one.msPerMove) / Number(other.msPerMove))) / decades,
      (PLOT_AREA.height * (one.elo - other.elo)) / span,
    );
  const kept: Timed[] = [];
  for (const bot of bots) if (kept.every((other) => distance(bot, other) > 2 * MARK_RADIUS)) kept.push(bot);
  return kept;
}

export function StrengthAgainstTime({ pool: { ratings, groups } }: { pool: PoolRatings }): JSX.Element | null {
  const timed = ratings
    .map((rating, index) => ({ ...rating, rank: index + 1 }))
    .filter(({ msPerMove, group }) => (msPerMove ?? 0) > 0 && group === 1);
  if (timed.length < 2) return null;
  const decades = timed.map(({ msPerMove }) => Math.log10(msPerMove as number));
  const [least, most] = [Math.floor(Math.min(...decades)), Math.floor(Math.max(...decades)) + 1];
  const ticks = Array.from({ length: most - least + 1 }, (_, step) => 10 ** (least + step));
  const at = { x: 'msPerMove', y: 'elo' };
  const fill = ({ bound }: Rating): string => (bound ? INK.blue : INK.gold);
  const bars = timed.filter(({ bound }) => bound === null);
  const numbered = apart(timed, most - least);
  const scope = groups.length > 1 ? ' Only the first group.' : '';
  return (
    <Panel
      title="Strength against time"
      caption={`Up and to the left is better.${bars.length < timed.length ? ' A blue rating is only a bound.' : ''}${scope}${numbered.length < timed.length ? ' Point at a small dot for its name.' : ''}`}
    >
      <Chart
        label="Elo against time per move"
        marginRight={28}
        x={{ type: 'log', domain: [10 ** least, 10 ** most], ticks, tickFormat: milliseconds, label: 'Time a move' }}
        y={{ label: 'Elo', inset: 12 }}
        marks={[
          ruleX(bars, { x: 'msPerMove', y1: 'low', y2: 'high', stroke: INK.gold, strokeWidth: 2 }),
          dot(timed, { ...at, r: 4, fill, stroke: INK.panel, title: 'bot' }),
          dot(numbered, { ...at, r: MARK_RADIUS, fill, stroke: INK.panel, title: 'bot' }),
          text(numbered, { ...at, text: 'rank', fill: INK.panel, fontWeight: 700 }),
        ]}
      />
      <ul class="key">
        {numbered.map(({ rank, bot }) => (
          <li key={bot} data-key={bot}>
            <b>{rank}</b> {bot}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
