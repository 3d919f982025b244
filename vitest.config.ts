import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'triangle-arena': fileURLToPath(new URL('src/embed/index.ts', import.meta.url)) } },
  // Most tests wait for processes, so even two cores keep four of them going.
  test: {
    maxWorkers: Math.max(4, availableParallelism() - 1),
    // Files that share a process share the loaded arena too. They run one after another.
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
