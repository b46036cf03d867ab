// Runs before `npm start`, `npm test` and `npm run build`, so it may use nothing but Node.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
