// Runs before `npm start`, `npm test` and `npm run build`, so it may use nothing but Node.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // Inside `npm install --global <git URL>`, npm would take this for a global install too.
  execSync(
    'npm ci --no-global --location=project --include=dev --ignore-scripts --no-audit --no-fund',
    { stdio: 'inherit' },
  );
}
