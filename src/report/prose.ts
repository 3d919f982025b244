import { escapeMarkdown, type OutputFormat } from './table.ts';
import { printable, wrap } from './terminal.ts';

/** Sentences, which may hold users' text. */
export function paragraph(text: string, format: OutputFormat = 'table'): string {
  return format === 'markdown' ? escapeMarkdown(printable(text)) : wrap(printable(text)).join('\n');
}
