import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { usableCores } from './src/files/cores.ts';

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

export default defineConfig({
  resolve: {
    alias: { 'triangle-arena': pathOf('src/embed/index.ts'), 'better-sqlite3': pathOf('src/files/sqlite.ts') },
  },
  // Most tests wait for processes, so even two cores keep four of them going.
  test: {
    maxWorkers: Math.max(4, usableCores() - 1),
    // Files that share a process share the loaded arena too. They run one after another.
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
