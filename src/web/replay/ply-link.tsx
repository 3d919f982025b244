import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../ui/window-event.ts';
import type { Playback } from './transport.tsx';

export function linkedPly(): number {
  return Number(/^#ply=(\d+)$/.exec(location.hash)?.[1] ?? 0);
}

/** Keeps the address and the shown ply in step. A click copies the address, and shows it. */
export function PlyLink({ playback: { ply, seek } }: { playback: Playback }): JSX.Element {
  const hash = `#ply=${ply.value}`;
  const address = new URL(hash, location.href).href;
  const [shown, setShown] = useState<{ address: string; isCopied: boolean }>();
  useWindowEvent('hashchange', () => seek(linkedPly()));
  useLayoutEffect(() => {
    if (linkedPly() === ply.value) return undefined;
    // Browsers refuse changes of address at the rate of a dragged slider.
    const timer = setTimeout(() => history.replaceState(null, '', hash), 150);
    return () => clearTimeout(timer);
  }, [hash]);
  function copy(event: Event): void {
    event.preventDefault();
    setShown({ address, isCopied: false });
    // Only a secure page has a clipboard, and the address is shown in any case.
    navigator.clipboard?.writeText(address).then(
      () => setShown({ address, isCopied: true }),
      () => {},
    );
  }
  return (
    <>
      <a class="button" href={hash} onClick={copy}>
        Link to this ply
      </a>
      {shown?.address === address && (
        <p class="address" aria-live="polite">
          {shown.isCopied ? 'Copied' : 'Copy this'}: <code>{address}</code>
        </p>
      )}
    </>
  );
}
