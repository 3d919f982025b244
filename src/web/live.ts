// Keeps a served page up to date while games come in.
import { Idiomorph } from 'idiomorph';

const EVERY_MS = 3000;
/** Rating millions of games takes the server a while, and the run needs the cores more. */
const REST_FACTOR = 10;

/** The form keeps what the reader has typed. All else changes in place, so that scrolling, selection and focus stay. */
const callbacks = { beforeNodeMorphed: (node: Node): boolean => !(node instanceof HTMLFormElement) };

async function refresh(): Promise<void> {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('main');
  const main = document.querySelector('main');
  if (response.ok && fresh && main && !main.isEqualNode(fresh))
    await Idiomorph.morph(main, [...fresh.childNodes], { morphStyle: 'innerHTML', restoreFocus: false, callbacks });
}

async function keepRefreshing(): Promise<void> {
  for (let took = 0; ;) {
    await new Promise((wake) => setTimeout(wake, Math.max(EVERY_MS, REST_FACTOR * took)));
    const started = performance.now();
    // A server that has stopped leaves the page as it was.
    if (!document.hidden) await refresh().catch(() => {});
    took = performance.now() - started;
  }
}

// After Back, the browser restores what was typed for the next page, and not what this page lists.
addEventListener('pageshow', () => document.querySelector('form')?.reset());
void keepRefreshing();
