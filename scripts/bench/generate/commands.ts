// Shell commands and what they print.

import { chance, common, int, pick, random, skewed, times } from './random.js';
import { gitDiff, source } from './source-code.js';
import { adjective, FOLDERS, FOREIGN, filePath, fill, functionName, heading, noun, variable, verb } from './words.js';

interface Command {
  cmd: string;
  output: string;
  parsed?: Record<string, string | undefined>;
  exitCode?: number;
}

export function logLines(size: number, start: number): string {
  let ms = start - 3_600_000;
  return fill(size, () => {
    ms += skewed(40, 1.5, 9000);
    const time = new Date(ms).toISOString();
    const level = common(['INFO ', 'INFO ', 'DEBUG', 'WARN ', 'ERROR']);
    const fields = `${noun()}_id=${int(1000, 99999)} status=${common([200, 200, 204, 404, 500])}`;
    const note = chance(0.01) ? ` note="${pick(FOREIGN)}"` : '';
    return `${time} ${level} [${common(FOLDERS)}] ${verb()} ${noun()} ${fields} duration_ms=${int(1, 400)}${note}`;
  });
}

function testReport(size: number, cwd: string, failed: boolean): string {
  const passes = fill(size, () => {
    const name = `${filePath().replace(/\.ts$/, '.test.ts')} > should ${verb()} the ${adjective()} ${noun()}`;
    return ` \x1b[32m✓\x1b[39m ${name} \x1b[2m${int(1, 90)}ms\x1b[22m`;
  });
  const total = `${passes.split('\n').length - 1} passed`;
  if (!failed) return `${passes}\n Tests  ${total}\n`;
  const stack = times(int(3, 9), () => `    at ${functionName()} (${cwd}/${filePath()}:${int(5, 400)}:${int(3, 40)})`);
  const error = `AssertionError: expected ${int(0, 49)} to equal ${int(50, 99)}`;
  return `${passes} \x1b[31m✗ ${heading()}\x1b[39m\n${error}\n${stack.join('\n')}\n\n Tests  1 failed | ${total}\n`;
}

function jsonRows(size: number): string {
  const [label, amount] = [variable(), `${noun()}Count`];
  const row = () => ({
    id: int(1, 99999),
    [label]: `${adjective()} ${noun()}`,
    [amount]: int(0, 500),
    ok: chance(0.8),
  });
  return fill(size, () => JSON.stringify(row(), null, 2));
}

/** A shell command with about `size` characters of output. */
export function command(size: number, cwd: string, now: number): Command {
  const roll = random();
  if (roll < 0.36) {
    const [path, output] = [filePath(), source(size)];
    const parsed = { type: 'read', name: path.split('/').pop(), path };
    return { cmd: `sed -n '1,${output.split('\n').length - 1}p' ${path}`, output, parsed };
  }
  if (roll < 0.54) {
    const query = noun();
    const match = () => `${filePath()}:${int(1, 600)}:  const ${query} = await ${functionName()}(${variable()});`;
    return { cmd: `rg -n '${query}' src`, output: fill(size, match), parsed: { type: 'search', query, path: 'src' } };
  }
  if (roll < 0.7) {
    const failed = chance(0.3);
    return { cmd: `npm test -- ${common(FOLDERS)}`, output: testReport(size, cwd, failed), exitCode: Number(failed) };
  }
  if (roll < 0.82) return { cmd: `docker compose logs --since 1h ${noun()}-service`, output: logLines(size, now) };
  if (roll < 0.92) return { cmd: `git diff HEAD~${int(1, 9)}`, output: fill(size, gitDiff) };
  return { cmd: `jq '.${noun()}s[]' ${cwd}/data/${noun()}.json`, output: jsonRows(size) };
}
