import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { usableCores } from './src/files/cores.ts';

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** vitest reads every imported name through a getter, which halves the speed of the rules and the simulations. */
const PLAIN_EXPORTS: Plugin = {
  name: 'plain-exports',
  enforce: 'post',
  transform(code, id) {
    if (!id.endsWith('.ts') || code.includes('export let')) return null;
    const fix = 'Object.defineProperty(__vite_ssr_exports__, name, { value })';
    return { code: `${code}\nfor (const [name, value] of Object.entries(__vite_ssr_exports__)) ${fix};`, map: null };
  },
};

export default defineConfig({
  plugins: [PLAIN_EXPORTS],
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
