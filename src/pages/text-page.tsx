import type { ComponentChildren } from 'preact';
import { renderDocument, type Surroundings } from './document.tsx';

/** A page without a board. A live one keeps itself up to date. */
export function textPage(surroundings: Surroundings, title: string, children: ComponentChildren): string {
  const content = (
    <main class="report">
      <h1>{title}</h1>
      {children}
    </main>
  );
  const script = surroundings.live ? 'live.js' : undefined;
  return renderDocument({ ...surroundings, title, style: 'report.css', script, content });
}

export function messagePage(surroundings: Surroundings, title: string, message: string): string {
  return textPage(surroundings, title, <p class="card panel">{message}</p>);
}
