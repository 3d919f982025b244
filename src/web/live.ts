// Keeps a served page up to date while games come in.
import { Idiomorph } from 'idiomorph';

const EVERY_MS = 3000;
/** Rating millions of games takes the server a while, and the run needs the cores more. */
const REST_FACTOR = 10;

const main = document.querySelector('main') as HTMLElement;
const notice = Object.assign(document.createElement('p'), { className: 'card forfeit stale', role: 'alert' });
let lastHeard = new Date();

/** An element with an id is moved, and not rewritten as its neighbour. A `data-key` need only be unique in its place. */
function identify(root: Element): Element {
  for (const element of root.querySelectorAll<HTMLElement>('[data-key]'))
    element.id = `${element.parentElement?.closest('[id]')?.id ?? ''}/${encodeURIComponent(element.dataset.key ?? '')}`;
  return root;
}

/** The lists of the latest games or runs that would lose the row in which the reader is. */
function listsInUse(fresh: Element): unknown[] {
  const selection = getSelection();
  const places = [document.activeElement, selection?.isCollapsed ? null : selection?.anchorNode?.parentElement];
  const rows = places.flatMap((place) => place?.closest('.games li, .runs tr') ?? []);
  return rows.filter(({ id }) => !fresh.ownerDocument.getElementById(id)).map((row) => row.parentElement);
}

/** Moving an element takes the focus and the selection from it. What this returns gives them back. */
function rememberPlace(): () => void {
  const focused = document.activeElement as HTMLElement;
  const selection = getSelection() as Selection;
  const { anchorNode, anchorOffset, focusNode, focusOffset, isCollapsed } = selection;
  const within = (node: Node, offset: number): number =>
    Math.min(offset, node.nodeValue?.length ?? node.childNodes.length);
  return () => {
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    if (isCollapsed || !anchorNode?.isConnected || !focusNode?.isConnected) return;
    selection.setBaseAndExtent(anchorNode, within(anchorNode, anchorOffset), focusNode, within(focusNode, focusOffset));
  };
}

async function refresh(): Promise<void> {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('main');
  if (!response.ok || !fresh) return showStale('The server no longer has this page.');
  lastHeard = new Date();
  notice.remove();
  if (main.isEqualNode(identify(fresh))) return;
  const [inUse, restorePlace] = [listsInUse(fresh), rememberPlace()];
  // A form keeps what the reader has typed, a later page of a list keeps its rows, and what was unfolded stays open.
  const beforeNodeMorphed = (node: Node): boolean =>
    !inUse.includes(node) && !(node instanceof Element && node.hasAttribute('data-fixed'));
  await Idiomorph.morph(main, [...fresh.childNodes], {
    morphStyle: 'innerHTML',
    restoreFocus: false,
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated: (name) => name !== 'open' },
  });
  restorePlace();
}

/** Nobody knows any more whether a run is going on, so the page stops saying so. */
function showStale(cause: string): void {
  if (notice.isConnected) return;
  for (const element of main.querySelectorAll('.ongoing')) element.remove();
  notice.textContent = `${cause} This is how things stood at ${lastHeard.toLocaleTimeString()}.`;
  document.body.append(notice);
}

async function keepRefreshing(): Promise<void> {
  for (let took = 0; ;) {
    await new Promise((wake) => setTimeout(wake, Math.max(EVERY_MS, REST_FACTOR * took)));
    const started = performance.now();
    if (!document.hidden) await refresh().catch(() => showStale('The server does not answer.'));
    took = performance.now() - started;
  }
}

// After Back, the browser restores what was typed for the next page, and not what this page lists.
addEventListener('pageshow', () => document.querySelector('form')?.reset());
identify(main);
void keepRefreshing();
