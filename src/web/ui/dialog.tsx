import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  readonly title: string;
  readonly close: () => void;
  /** With it the dialog asks: its buttons are Cancel and this one, which has the focus if it is harmless. */
  readonly accept?: { readonly label: string; readonly action: () => void; readonly isHarmless?: boolean };
  readonly children: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, close, accept, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing hands the focus back to where it was.
    return () => element?.close();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    (accept?.action ?? close)();
  }
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={close}>
      <form onSubmit={submit}>
        <h2 id={id} tabindex={-1} autofocus={!accept}>
          {title}
        </h2>
        {children}
        <footer>
          {accept && (
            <button type="button" onClick={close}>
              Cancel
            </button>
          )}
          <button class="primary" autofocus={accept?.isHarmless}>
            {accept?.label ?? 'Close'}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
