// Builds small transcripts and homes in the shapes that Claude Code writes.

import path from 'node:path';
import { scratch, write } from './cli.js';
import { ID } from './rollouts.js';

export const CWD = '/home/odile/work/shop';
const START = Date.UTC(2026, 0, 1);

let made = 0;

export const user = (content, fields = {}) => ({ type: 'user', message: { role: 'user', content }, ...fields });
export const assistant = (block, message = {}, fields = {}) => ({
  type: 'assistant',
  message: { id: `msg_${++made}`, role: 'assistant', model: 'claude-test', content: [block], ...message },
  ...fields,
});
export const says = (text, fields = {}) => assistant({ type: 'text', text }, {}, fields);
export const thinks = (thinking, signature = 'c2ln') => assistant({ type: 'thinking', thinking, signature });
export const asks = (id, name, input, fields = {}) => assistant({ type: 'tool_use', id, name, input }, {}, fields);
export const result = (id, content, { isError = false, ...fields } = {}) =>
  user([{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], fields);

export function uses(name, input, content = '', fields = {}) {
  const id = `toolu_${++made}`;
  return [asks(id, name, input), result(id, content, fields)];
}

export const bash = (command, output = '', exitCode = 0) =>
  uses('Bash', { command }, exitCode ? `Exit code ${exitCode}\n${output}` : output, { isError: exitCode > 0 });

export const numbered = (content, mark = '\t') =>
  content
    .split('\n')
    .map((line, index) => `${String(index + 1).padStart(6)}${mark}${line}`)
    .join('\n');

/** Each record follows the one before it, unless it names its own `parentUuid`. */
export function transcript(records, { start = START, prefix = 'r', ...shared } = {}) {
  let parentUuid = null;
  const lines = records.flat().map((record, index) => {
    if (!/^(?:user|assistant|system|attachment|progress)$/.test(record.type)) return record;
    const whole = {
      parentUuid,
      isSidechain: false,
      uuid: `${prefix}${index}`,
      sessionId: ID,
      timestamp: new Date(start + index * 1000).toISOString(),
      cwd: CWD,
      gitBranch: 'main',
      version: '2.1.150',
      ...shared,
      ...record,
    };
    parentUuid = whole.uuid;
    return whole;
  });
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

export const projectIn = (home, cwd = CWD) => path.join(home, 'projects', cwd.replace(/[^A-Za-z0-9]/g, '-'));

/** `files` maps a path in the project's folder to its content. */
export function claudeHome(files, home = scratch(), cwd = CWD) {
  for (const [name, content] of Object.entries(files)) write(path.join(projectIn(home, cwd), name), content);
  return home;
}
