// Keeps a served page up to date while games come in.
const EVERY_MS = 3000;
/** Rating millions of games takes the server a while, and the run needs the cores more. */
const REST_FACTOR = 10;

let shown = document.querySelector('main')?.innerHTML;

async function refresh(): Promise<void> {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('main');
  const main = document.querySelector('main');
  // Whoever is typing in a filter or tabbing through the list keeps their place.
  if (!response.ok || !fresh || fresh.innerHTML === shown || main?.querySelector(':focus-visible, select:focus'))
    return;
  shown = fresh.innerHTML;
  const form = main?.querySelector('form');
  if (form) fresh.querySelector('form')?.replaceWith(form);
  main?.replaceWith(fresh);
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

void keepRefreshing();
