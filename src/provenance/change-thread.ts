// git's side of a pull request in the shape of a thread: the commits' subjects, then a patch for each file.
// In this way it is redacted with the threads, by the same code, and can have saved edits of its own.

import { GIT } from '../model/agent.js';
import { KEY, stepKey } from '../model/keys.js';
import { hashedId } from '../model/naming.js';
import type { Call, Thread, ThreadInfo } from '../model/thread.js';
import type { DiffFile } from './diff.js';
import type { Range } from './range.js';

const TURN_KEY = 'change';

/** The same for every range of a repository, so that a mask made for one pull request holds after more commits. */
export const changeId = (root: string): string => `change-${hashedId(root)}`;

function titleOf({ commits, branch }: Range): Pick<ThreadInfo<string>, 'title' | 'titleSource'> {
  const words = commits.length === 1 ? undefined : branch?.replace(/^.*\//, '').replace(/[-_]+/g, ' ');
  if (words) return { title: words.charAt(0).toUpperCase() + words.slice(1), titleSource: 'agent' };
  const subject = commits[0]?.subject || 'Uncommitted work';
  return { title: commits.length > 1 ? `${commits.length} commits, from: ${subject}` : subject, titleSource: 'prompt' };
}

const patchOf = ({ path, renamedFrom, change, rows, added, removed }: DiffFile): Call<string> => ({
  [KEY]: stepKey(TURN_KEY, hashedId(path)),
  kind: 'call',
  action: 'patch',
  name: 'diff',
  status: 'ok',
  files: [{ path: renamedFrom ?? path, movedTo: renamedFrom && path, change, diff: rows.join('\n'), added, removed }],
});

export function changeThread(root: string, range: Range, files: DiffFile[]): Thread<string> {
  const subjects = range.commits.map(({ subject }) => subject).join('\n');
  return {
    thread: {
      id: changeId(root),
      agent: GIT.id,
      ...titleOf(range),
      status: 'complete',
      archived: false,
      cwd: root,
      branch: range.name,
      models: [],
      settings: {},
      stores: [],
      turnCount: 1,
    },
    turns: [
      {
        [KEY]: TURN_KEY,
        number: 1,
        origin: 'own',
        status: 'completed',
        usage: null,
        context: [],
        items: [{ [KEY]: stepKey(TURN_KEY, 'commits'), kind: 'prompt', text: subjects }, ...files.map(patchOf)],
      },
    ],
    usage: null,
    notes: [],
  };
}
