interface Handlers {
  readonly onClick: (event: MouseEvent) => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

/** For a button that makes a move. The second half of a double click, or a held key, would move for the next person. */
export function once(action: () => void): Handlers {
  return {
    onClick: (event) => event.detail > 1 || action(),
    onKeyDown: (event) => event.repeat && event.key === 'Enter' && event.preventDefault(),
  };
}
