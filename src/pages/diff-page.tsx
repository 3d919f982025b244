import { describePool } from '../games/index.ts';
import type { DiffResult } from '../procedures/diff/diff.ts';
import { renderConclusions } from '../text/diff.ts';
import { Panel } from './chart.tsx';
import { Markdown } from './runs/markdown.tsx';
import { DiffPanels } from './sections/diff.tsx';
import { textPage } from './text-page.tsx';

/** One page that needs no other file. */
export function diffPage(result: DiffResult): string {
  return textPage(
    { links: [], inline: true },
    result.bots.join(' against '),
    <div class="panels">
      <Panel title="Result" caption={`${describePool(result)}, seed ${result.seed}.`} wide>
        <Markdown text={renderConclusions(result, 'markdown')} />
      </Panel>
      <DiffPanels result={result} />
    </div>,
  );
}
