// What a thread ten times as large costs.

import { compare } from '../measure.js';
import { exportPage } from '../programs.js';
import { type Rows, size, usageRows } from '../table.js';
import { MB, type Workspace } from '../workspace.js';

export async function* growth(workspace: Workspace): Rows {
  const smallBytes = workspace.scaled(10 * MB);
  const largeBytes = workspace.scaled(100 * MB);
  // A budget that leaves room at both sizes, so that only the input differs.
  const exporting = (bytes: number): string[] => exportPage(workspace, workspace.thread(bytes), '--max-size', '100MB');
  const { small, large } = await compare(workspace, 3, { small: exporting(smallBytes), large: exporting(largeBytes) });
  yield* usageRows(`Growth to ${size(largeBytes)}`, large, `${size(smallBytes)} thread`, small);
}
