// The one upload. It goes through the user's own `gh`, so threadreel never sees a credential.

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { codeOf, reasonOf, ThreadreelError } from '../common/errors.js';
import { withTemporaryFolder } from '../common/temporary-folder.js';
import { shortLine } from '../common/wording.js';

const NEEDS_LOGIN = 4;
const REFUSED_LOGIN = /HTTP 401|Bad credentials|gh auth (?:login|refresh)/;
const LONGEST_REASON = 400;

/** Returns the gist's address. `files` maps a name to its content. A gist is secret unless it is asked to be public. */
export function createGist(description: string, files: Record<string, string[]>): string {
  const { error, status, stdout, stderr } = withTemporaryFolder((folder) => {
    const paths = Object.entries(files).map(([name, pieces]) => {
      const file = path.join(folder, name);
      writeFileSync(file, pieces.join(''));
      return file;
    });
    return spawnSync('gh', ['gist', 'create', `--desc=${description}`, ...paths], { encoding: 'utf8' });
  });
  if (codeOf(error) === 'ENOENT')
    throw new ThreadreelError(
      '--gist needs GitHub’s "gh" command. Install it from https://cli.github.com, and run "gh auth login".',
    );
  if (status === NEEDS_LOGIN || (status !== 0 && REFUSED_LOGIN.test(stderr)))
    throw new ThreadreelError(
      'gh is not logged in, or its login does not allow this, so nothing was uploaded. Run "gh ' +
        'auth login", and try again.',
    );
  const address = stdout?.match(/^https?:\/\/\S+/m)?.[0];
  if (status === 0 && address) return address;
  const reason = shortLine(error ? reasonOf(error) : stderr, LONGEST_REASON) || 'it gave no reason';
  throw new ThreadreelError(`gh gave no gist’s address: ${reason}. Look at "gh gist list" before you try again.`);
}
