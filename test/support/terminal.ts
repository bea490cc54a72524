import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, scratch } from './cli.js';

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Runs the CLI in a pseudo-terminal, which `script` provides. */
export function inTerminal(args, { columns = 80, cwd = scratch(), env = {} } = {}) {
  const line = `stty cols ${columns} rows 24; exec ${[process.execPath, CLI, ...args].map(quoted).join(' ')}`;
  const flags = process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', line] : ['-qec', line, '/dev/null'];
  const { CI: _, ...inherited } = process.env;
  const child = spawn('script', flags, {
    cwd,
    env: { ...inherited, TERM: 'xterm-256color', SHELL: '/bin/sh', ...env },
  });
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  return {
    cwd,
    screen: () => screen,
    type: (keys) => child.stdin.write(keys),
    exit: once(child, 'close').then(([code]) => code),
  };
}
