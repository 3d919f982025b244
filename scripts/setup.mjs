// Installs and builds what is missing or out of date. Plain JavaScript: it runs before any package is there.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((file) => modified(join(folder, file))));
// Their output goes to stderr, which keeps stdout for results.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error('Installing packages. SQLite may have to be compiled, which takes a minute or two.');
  run('npm ci --include=dev');
}
if (modified('dist/cli.js') < Math.max(newestIn('src'), newestIn('bots'))) run('npm run --silent build');
