import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { packedAsset, readAsset, type AssetName } from './assets.ts';

const LOGO = (
  <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">
    <path d="M12 2l6 10H6z" fill="#f0c869" />
    <path d="M6 12l6 10H0z" fill="#d62b52" />
    <path d="M18 12l6 10H12z" fill="#2f6fe4" />
  </svg>
);
const ICON = `data:image/svg+xml,${encodeURIComponent(renderToString(LOGO))}`;

export interface Link {
  readonly label: string;
  readonly href: string;
}

/** Where a page stands. All pages of a site lie in one folder, so they share their links. */
export interface Surroundings {
  readonly links: readonly Link[];
  /** Whether styles and scripts are in the page itself, and not in `assets/`. */
  readonly inline: boolean;
  /** Whether a server will have newer versions of it. */
  readonly live?: boolean;
}

interface Page extends Surroundings {
  readonly title: string;
  readonly style: AssetName;
  readonly script?: AssetName;
  /** Its `main` element. */
  readonly content: ComponentChildren;
}

export function renderDocument({ title, links, inline, style, script, content }: Page): string {
  const embedded = (name: Parameters<typeof readAsset>[0]): object => ({
    dangerouslySetInnerHTML: { __html: readAsset(name) },
  });
  return `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Triangle Arena`}</title>
        <link rel="icon" href={ICON} />
        {inline ? <style {...embedded(style)} /> : <link rel="stylesheet" href={`assets/${style}`} />}
      </head>
      <body>
        <nav class="masthead" aria-label="Site">
          <span class="brand">
            {LOGO}
            Triangle Arena
          </span>
          {links.map(({ label, href }) => (
            <a key={href} href={href} aria-current={label === title ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        {content}
        {script &&
          (inline ? (
            <script data-packed={packedAsset(script)} {...embedded('unpack-script.js')} />
          ) : (
            <script src={`assets/${script}`} />
          ))}
      </body>
    </html>,
  )}\n`;
}
