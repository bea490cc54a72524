// Exporting a large thread beside the floor, and what asking for less of it saves.

import { compare } from '../measure.js';
import { exportPage, probe } from '../programs.js';
import { type Rows, row, size, usageRows } from '../table.js';
import { MB, type Workspace } from '../workspace.js';

export async function* large(workspace: Workspace): Rows {
  const bytes = workspace.scaled(100 * MB);
  const thread = workspace.thread(bytes);
  const { whole, floor, conversation, oneTurn } = await compare(workspace, 5, {
    whole: exportPage(workspace, thread),
    floor: [probe('floor.mjs'), thread],
    conversation: exportPage(workspace, thread, '--preset', 'conversation'),
    oneTurn: exportPage(workspace, thread, '--turns', '1'),
  });
  const work = `${size(bytes)} thread`;
  yield* usageRows(work, whole, 'floor', floor);
  yield row(`${work}, \`--preset conversation\`: CPU`, conversation.cpu, 'default export', whole.cpu);
  yield row(`${work}, \`--turns 1\`: CPU`, oneTurn.cpu, 'default export', whole.cpu);
}
