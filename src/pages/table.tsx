import { h, isValidElement, type ComponentChildren, type JSX } from 'preact';

export interface Column {
  readonly title: string | number;
  /** The class of its cells. A phone shows those that are `extra` on a line of their own, each after this title. */
  readonly kind?: string;
  /** Its cells head their rows. */
  readonly isHeading?: boolean;
  readonly hint?: string;
}

interface Row {
  /** By this a live page finds it again. */
  readonly key: string | number;
  readonly tone?: string;
  /** A `td` or a `th` stands as it is. */
  readonly cells: readonly ComponentChildren[];
}

export const NAME_COLUMN = { title: 'Bot', kind: 'name', isHeading: true };

/** The columns of a terminal's table that begins with a rank, a name, an Elo and its interval. */
export function eloColumns(columns: readonly Column[]): Column[] {
  const first = [{ kind: 'muted' }, NAME_COLUMN, { kind: 'elo' }, { kind: 'bar' }];
  return columns.map(({ title }, at) => ({ ...(first.at(at) ?? { kind: 'extra' }), title }));
}

function cellOf(content: ComponentChildren, { title, kind, isHeading }: Column): ComponentChildren {
  if (isValidElement(content) && (content.type === 'td' || content.type === 'th')) return content;
  return h(
    isHeading ? 'th' : 'td',
    { class: kind, ...(isHeading ? { scope: 'row' } : { 'data-title': title }) },
    content,
  );
}

/** A table that scrolls sideways on a narrow screen. */
export function Table(props: {
  label: string;
  kind: string;
  columns: readonly Column[];
  rows: readonly Row[];
}): JSX.Element {
  const { label, kind, columns, rows } = props;
  return (
    <div class="scroller" role="region" aria-label={label} tabindex={0}>
      <table class={kind}>
        <thead>
          <tr>{columns.map((column) => h('th', { class: column.kind, title: column.hint }, column.title))}</tr>
        </thead>
        <tbody>
          {rows.map(({ key, tone, cells }) => (
            <tr key={key} data-key={key} class={tone}>
              {cells.map((cell, at) => cellOf(cell, columns[at]))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
