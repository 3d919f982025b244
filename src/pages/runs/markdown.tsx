import MarkdownIt from 'markdown-it';
import type { JSX } from 'preact';
import type { Verdict } from '../../procedures/steps.ts';

// Only what the terminal's Markdown uses. It escapes users' text, and no HTML passes.
const markdown = new MarkdownIt('zero').enable(['table', 'code', 'escape', 'heading', 'link']);
Object.assign(markdown.renderer.rules, {
  heading_open: () => '<h4>',
  heading_close: () => '</h4>',
  table_open: () => '<div class="scroller" role="region" aria-label="Figures" tabindex="0"><table>',
  tr_open(tokens: { type: string }[], at: number, _options: unknown, { tones }: { tones: string[] }) {
    const tone = tokens[at + 1].type === 'td_open' && tones.shift();
    return tone ? `<tr class="${tone}">` : '<tr>';
  },
  table_close: () => '</table></div>',
});

/** Shows a result in the very words and figures of `--output markdown`. `tones` colour the rows of its tables. */
export function Markdown({ text, tones = [] }: { text: string; tones?: readonly Verdict[] }): JSX.Element {
  return <div class="printed" dangerouslySetInnerHTML={{ __html: markdown.render(text, { tones: [...tones] }) }} />;
}
