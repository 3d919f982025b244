import { plot, type PlotOptions } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { ComponentChildren, JSX } from 'preact';

export const INK = { gold: '#f0c869', blue: '#8fb8ff', good: '#6fe3b2', bad: '#ff9d8c', panel: '#161b26' } as const;

const { document } = parseHTML('<html></html>');

interface PanelProps {
  readonly title: string;
  /** How to read it. */
  readonly caption?: ComponentChildren;
  /** Takes a whole row of the page. */
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

/** One card of a report. */
export function Panel({ title, caption, wide, children }: PanelProps): JSX.Element {
  return (
    <section class={wide ? 'card panel wide' : 'card panel'} data-key={title}>
      <h3>{title}</h3>
      {caption && <p class="muted">{caption}</p>}
      {children}
    </section>
  );
}

/** A bot's label, which wraps between its parameters. */
export function Label({ text }: { text: string }): JSX.Element {
  return <>{text.split(/(?<=[:,=])/).flatMap((part, index) => [part, <wbr key={index} />])}</>;
}

/** An Observable Plot, drawn here so that the page needs no script. It is narrow enough to stay legible on a phone. */
export function Chart({ label, x, y, ...options }: PlotOptions & { label: string }): JSX.Element {
  const frame = { width: 440, height: 250, marginTop: 30, marginBottom: 44, marginLeft: 62, marginRight: 18 };
  const svg = plot({
    document,
    ...frame,
    x: { labelArrow: 'none', ...x },
    y: { labelArrow: 'none', grid: true, ticks: 5, ...y },
    ...options,
  });
  return <div class="chart" role="img" aria-label={label} dangerouslySetInnerHTML={{ __html: svg.outerHTML }} />;
}
