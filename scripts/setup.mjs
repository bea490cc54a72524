// Installs the dependencies unless the lockfile's are there, and builds.

import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');

// `npm ci` builds too. Its chatter goes to standard error, so that `npm run demo` prints only a path.
execSync(isInstalled ? 'npm run --silent build' : 'npm ci --include=dev --no-audit --no-fund', {
  stdio: ['ignore', 2, 2],
});
