import type { ComponentChildren } from 'preact';
import { renderDocument, type Surroundings } from './document.tsx';
import { PLAY_LINK } from './site.ts';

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

/** For a database that is missing, or holds no run. */
export function emptyPage(surroundings: Surroundings, title: string): string {
  return textPage(
    surroundings,
    title,
    <p class="card panel">
      There are no games yet. Once a command such as <code>arena run greedy random</code> has stored some in this
      database, they appear {surroundings.live ? 'here' : 'in the next report'}. Meanwhile you can{' '}
      <a href={PLAY_LINK.href}>play</a>.
    </p>,
  );
}
