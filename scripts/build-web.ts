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
  const style = await build({ ...FOR_BROWSERS, entryPoints: ['src/web/styles/app.css'], write: false });
  await build({
    ...FOR_BROWSERS,
    entryPoints: ['src/web/entry.ts'],
    define: { APP_STYLE: JSON.stringify(style.outputFiles[0].text) },
    outfile: 'dist/web/app.js',
    // As a named function, the script can read its own text.
    banner: { js: '(function wholeScript(){' },
    footer: { js: '})()' },
  });
  await build({
    ...FOR_BROWSERS,
    entryPoints: [
      { in: 'src/web/unpack-script.ts', out: 'unpack-script' },
      { in: 'src/web/styles/base.css', out: 'app' },
      { in: 'src/web/live.ts', out: 'live' },
      { in: 'src/web/styles/report.css', out: 'report' },
    ],
    outdir: 'dist/web',
  });
}
