import type { JSX } from 'preact';
import { percent } from '../../base/numerals.ts';
import type { Bound } from '../../stats/groups.ts';
import type { EloEstimate } from '../../stats/scale.ts';

type Estimate = EloEstimate & { readonly bound?: Bound };

/** Draws estimates, each as a table cell, on one scale that holds them all, and `origin`. A bound's bar fades out at its open end. */
export function intervalBars(all: readonly Estimate[], origin = 0): (estimate: Estimate, label: string) => JSX.Element {
  const known = all.flatMap(({ elo, low, high, bound }) => [
    bound === 'upper' ? elo : low,
    bound === 'lower' ? elo : high,
  ]);
  const [least, most] = [Math.min(origin, ...known), Math.max(origin, ...known)];
  const pad = Math.max(1, (most - least) / 12);
  const share = (elo: number): number => (elo - least + pad) / (most - least + 2 * pad);
  return ({ elo, low, high, bound }, label) => {
    const [left, right] = [bound === 'upper' ? 0 : share(low), bound === 'lower' ? 1 : share(high)];
    return (
      <td class="bar">
        <div class="interval">
          <i class="origin" style={{ left: percent(share(origin)) }} />
          <i class={`range ${bound ?? ''}`} style={{ left: percent(left), width: percent(right - left) }} />
          <i class="estimate" style={{ left: percent(share(elo)) }} />
        </div>
        <small style={{ left: percent(share(elo)), translate: percent(-share(elo)) }}>{label}</small>
      </td>
    );
  };
}
