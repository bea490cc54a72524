// The user's own git, started without a shell. Every command here only reads.

import { spawnSync } from 'node:child_process';
import { codeOf, reasonOf, ThreadreelError } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { byteSize, shortLine } from '../common/wording.js';

/** These would change what git prints, start another program, or fetch what a partial clone lacks. */
const SETTINGS = [
  'core.quotePath=false',
  'core.fsmonitor=false',
  'diff.suppressBlankEmpty=false',
  'diff.indentHeuristic=true',
  'diff.renameLimit=2000',
  'i18n.logOutputEncoding=UTF-8',
  'protocol.allow=never',
];
const ENVIRONMENT = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_DIFF_OPTS: '', LC_ALL: 'C' };
const LONGEST_REASON = 300;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

export interface GitResult {
  isOk: boolean;
  output: string;
  complaint: string;
}

export function runGit(folder: string, args: string[], input?: string): GitResult {
  const options = ['--no-pager', '--literal-pathspecs', ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, ...options, ...args], {
    input,
    encoding: 'utf8',
    env: { ...process.env, ...ENVIRONMENT },
    maxBuffer: LIMITS.gitOutputBytes,
    windowsHide: true,
  });
  if (codeOf(error) === 'ENOENT')
    throw new ThreadreelError('This needs git, which was not found. Install it from https://git-scm.com.');
  if (codeOf(error) === 'ENOBUFS')
    throw new ThreadreelError(`git gave over ${byteSize(LIMITS.gitOutputBytes)}. Choose a smaller range or file.`);
  const complaint = shortLine(stderr || reasonOf(error), LONGEST_REASON).replace(/^fatal: /, '');
  return { isOk: status === 0, output: stdout ?? '', complaint };
}

/** git quotes a name that holds a control character, a quote or a backslash. */
export function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\(?:(\d{3})|(.))/g, (_, octal, char) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[char] ?? char),
    );
}
