// The page and its workers run one script, so that an exported replay holds the rules only once.
void (typeof document === 'undefined' ? import('./play/worker.ts') : import('./main.tsx'));
