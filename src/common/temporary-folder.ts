// A private folder for code that cannot hold Ctrl-C back, as in a worker thread.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeFolder } from './remove.js';

/** Its input ends when this process does, whatever ends it. */
const SWEEPER = `process.stdin.resume().on('close', () =>
  fs.promises.rm(process.argv[1], { recursive: true, force: true, maxRetries: 5 }))`;

/** The folder is removed when `work` ends. If that never happens or the removal fails, a second process sees to it. */
export function withTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = path.join(tmpdir(), `threadreel-${randomUUID()}`);
  const sweeper = spawn(process.execPath, ['-e', SWEEPER, folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  // It is only a safety net, so the work goes on without it.
  sweeper.on('error', () => {}).unref();
  try {
    mkdirSync(folder, { mode: 0o700 });
    return work(folder);
  } finally {
    try {
      removeFolder(folder, 0);
      sweeper.kill();
    } catch {
      // Windows keeps a file that is still open, so waiting would not help.
    }
  }
}
