import MarkdownIt from 'markdown-it';
import type { JSX } from 'preact';

// Only what the terminal's Markdown uses. It escapes users' text, and no HTML passes.
const markdown = new MarkdownIt('zero').enable(['table', 'code', 'escape', 'heading', 'link']);
Object.assign(markdown.renderer.rules, {
  heading_open: () => '<h4>',
  heading_close: () => '</h4>',
  table_open: () => '<div class="scroller" role="region" aria-label="Figures" tabindex="0"><table>',
  table_close: () => '</table></div>',
});

/** Shows a result in the very words and figures of `--output markdown`. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return <div class="printed" dangerouslySetInnerHTML={{ __html: markdown.render(text) }} />;
}
