// Shell commands and what they print.

import { source, statement } from './code.js';
import { chance, common, int, pick, times } from './random.js';
import type { Rollout } from './rollout.js';
import { secretLine } from './secrets.js';
import { FOLDERS, filePath, fill, foreign, functionName, heading, noun, variable, verb } from './words.js';

interface Command {
  cmd: string;
  output: string;
  exitCode?: number;
}

function logLine(now: number): string {
  const time = new Date(now - int(0, 3_600_000)).toISOString();
  const fields = `${noun()}_id=${int(1000, 99999)} status=${common([200, 204, 404, 500])} ms=${int(1, 400)}`;
  return `${time} ${common(['INFO', 'DEBUG', 'WARN'])} ${verb()} ${chance(0.01) ? foreign() : noun()} ${fields}`;
}

function runTests(size: number, { cwd }: Rollout): Command {
  const cmd = `npm test -- ${common(FOLDERS)}`;
  const output = fill(size, () => ` \x1b[32m✓\x1b[39m ${filePath()} > ${heading()} \x1b[2m${int(1, 90)}ms\x1b[22m`);
  if (chance(0.7)) return { cmd, output };
  const stack = fill(400, () => `    at ${functionName()} (${cwd}/${filePath()}:${int(5, 400)}:${int(3, 40)})`);
  return { cmd, output: `${output}AssertionError: expected ${int(0, 49)} to equal 50\n${stack}`, exitCode: 1 };
}

const jsonRow = (): string => JSON.stringify({ id: int(1, 99999), [variable()]: heading(), ok: chance(0.8) }, null, 2);

/** The most frequent first. */
const COMMANDS: ((size: number, rollout: Rollout) => Command)[] = [
  (size) => ({ cmd: `cat ${filePath()}`, output: source(size) }),
  (size) => ({ cmd: `rg -n ${noun()} src`, output: fill(size, () => `${filePath()}:${int(1, 600)}:${statement()}`) }),
  runTests,
  (size, { now }) => ({ cmd: `docker compose logs ${noun()}-service`, output: fill(size, () => logLine(now)) }),
  (size) => ({ cmd: `jq '.${noun()}s[]' data/${pick(FOLDERS)}.json`, output: fill(size, jsonRow) }),
];

/** A shell command with about `size` characters of output. */
export function command(size: number, rollout: Rollout): Command {
  if (chance(0.99)) return common(COMMANDS)(size, rollout);
  return { cmd: 'npm run show-config', output: times(3, () => secretLine(rollout.secrets)).join('\n') };
}
