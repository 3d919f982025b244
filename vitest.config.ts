import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'triangle-arena': fileURLToPath(new URL('src/sdk/index.ts', import.meta.url)) } },
  // Most tests wait for processes, so even two cores keep three of them going.
  test: {
    maxWorkers: Math.max(3, availableParallelism() - 1),
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
