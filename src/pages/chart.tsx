import { plot, type PlotOptions } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { ComponentChildren, JSX } from 'preact';
import type { Cell } from '../text/table.ts';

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

interface TableProps {
  readonly label: string;
  readonly kind: string;
  /** `kind` is a heading's class, and `hint` its tooltip. */
  readonly columns?: readonly { title: string | number; kind?: string; hint?: string }[];
  /** The rows. */
  readonly children: ComponentChildren;
}

/** A table that scrolls sideways on a narrow screen. */
export function Table({ label, kind, columns, children }: TableProps): JSX.Element {
  const headings = columns?.map((column) => (
    <th key={column.title} class={column.kind} title={column.hint}>
      {column.title}
    </th>
  ));
  return (
    <div class="scroller" role="region" aria-label={label} tabindex={0}>
      <table class={kind}>
        {headings && (
          <thead>
            <tr>{headings}</tr>
          </thead>
        )}
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** The last cells of a row. A phone shows them on a line of their own, each after its column's title. */
export function Extras({
  cells,
  columns,
}: {
  cells: readonly Cell[];
  columns: readonly { title: string }[];
}): JSX.Element[] {
  return columns.slice(-cells.length).map(({ title }, at) => (
    <td key={title} class="extra" data-title={title}>
      {cells[at]}
    </td>
  ));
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
