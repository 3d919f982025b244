import type { ComponentChildren, JSX } from 'preact';

interface ProblemProps {
  readonly text: string;
  /** Lines such as an error's. */
  readonly detail?: string;
  readonly role?: 'note' | 'alert';
  readonly children?: ComponentChildren;
}

/** A forfeit, or a bot that cannot play. */
export function ProblemCard({ text, detail, role = 'note', children }: ProblemProps): JSX.Element {
  return (
    <div class="card forfeit" role={role}>
      <p>{text}</p>
      {detail && <pre>{detail}</pre>}
      {children}
    </div>
  );
}
