// A usual thread and a large one, each beside claude-replay.

import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { compare } from '../measure.js';
import { exportPage } from '../programs.js';
import { type Rows, size, usageRows } from '../table.js';
import { KB, MB, type Workspace } from '../workspace.js';

const PEER = 'claude-replay@0.9.0';

/** In the workspace, outside this package's dependencies. */
function install(cwd: string): void {
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  execSync(`npm install --prefix . --ignore-scripts --no-audit ${PEER}`, { cwd });
}

export async function* peer(workspace: Workspace): Rows {
  const program = path.join(workspace.input(PEER, install), 'node_modules/claude-replay/bin/claude-replay.mjs');
  for (const bytes of [300 * KB, workspace.scaled(100 * MB)]) {
    // claude-replay reads the legacy mode best.
    const thread = workspace.thread(bytes, 'legacy');
    const { own, other } = await compare(workspace, 5, {
      own: exportPage(workspace, thread),
      other: [program, thread, '-o', workspace.page],
    });
    yield* usageRows(`${size(bytes)} legacy thread`, own, PEER, other);
  }
}
