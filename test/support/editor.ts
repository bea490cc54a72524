// Starts the built editor, and talks to it as its page does.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { CLI, scratch } from './cli.js';
import { ID } from './rollouts.js';

/** Options for `run` and `startEditor` with a configuration folder that no other test shares. */
export const newUser = () => ({ env: { XDG_CONFIG_HOME: scratch() } });
export const editsFile = ({ env }, id = ID) => path.join(env.XDG_CONFIG_HOME, 'threadreel/edits', `${id}.json`);

/** Not `fetch`, which sets `Host` itself and tidies the path. */
export async function send(address, { body, ...options } = {}) {
  const [response] = await once(request(address, { agent: false, ...options }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** `limits` is a shell command to run first, such as `ulimit -f 1`. */
export async function startEditor(
  args,
  { env = {}, cwd = scratch(), limits = ':', command = ['edit', '--no-open'] } = {},
) {
  const child = spawn('sh', ['-c', `${limits}; exec "$@"`, 'sh', process.execPath, CLI, ...command, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => child.kill('SIGKILL'));
  let told = '';
  child.stderr.setEncoding('utf8').on('data', (more) => {
    told += more;
  });
  const exit = once(child, 'close').then(([code, signal]) => code ?? signal);
  const address = String(await Promise.race([once(child.stdout, 'data'), exit])).trim();
  expect(address, told).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);

  const { origin } = new URL(address);
  const post = (name, body = {}) =>
    send(address + name, { method: 'POST', headers: { origin }, body: JSON.stringify(body) });
  async function call(name, body?) {
    const answer = await post(name, body);
    expect(answer.status, answer.body).toBe(200);
    return JSON.parse(answer.body);
  }
  const turnKey = async (number) => (await call('state')).turns[number - 1].key;
  /** Of the step whose line or text starts with these words. */
  async function stepKey(number, words) {
    const { html } = await call('turn', { key: await turnKey(number) });
    expect(html).toContain(words);
    return [...html.slice(0, html.indexOf(words)).matchAll(/data-key="([^"]+)"/g)].at(-1)[1];
  }
  const change = (made) => call('change', made);
  const leaveOut = (key) => change({ type: 'keep', keys: [key], isOn: false });
  return { address, origin, cwd, child, exit, told: () => told, post, call, change, leaveOut, turnKey, stepKey };
}
