import { build, type BuildOptions } from 'esbuild';

const FOR_BROWSERS: BuildOptions = {
  bundle: true,
  minify: true,
  // Classic scripts, because a page opened from disk may not load modules.
  format: 'iife',
  target: ['chrome112', 'firefox121', 'safari16.5'],
  legalComments: 'none',
  logLevel: 'warning',
};

/** Writes the scripts and styles of the pages to dist/web/. */
export async function buildWeb(): Promise<void> {
  const worker = await build({ ...FOR_BROWSERS, entryPoints: ['src/web/play/worker.ts'], write: false });
  await build({
    ...FOR_BROWSERS,
    entryPoints: [
      { in: 'src/web/main.tsx', out: 'app' },
      { in: 'src/web/unpack-script.ts', out: 'unpack-script' },
      { in: 'src/web/styles/app.css', out: 'app' },
      { in: 'src/web/live.ts', out: 'live' },
      { in: 'src/web/styles/report.css', out: 'report' },
    ],
    outdir: 'dist/web',
    define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
  });
}
