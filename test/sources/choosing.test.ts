// Which agents' threads a command means.

import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { listThreads } from '../../dist/index.js';
import { expectRefusal, json, ok, read, run, scratch } from '../support/cli.js';
import { idOf } from '../support/rollouts.js';
import { SOURCES } from '../support/sources.js';

const PLACES = {
  codex: [SOURCES.Codex, '.codex'],
  claude: [SOURCES['Claude Code'], '.claude'],
  cursor: [SOURCES['Cursor’s transcript'], '.cursor'],
};

/** Each agent has one thread, in its usual place. Cursor's is the newest. */
function userOf(...agents) {
  const HOME = scratch();
  const saved = agents.map((agent, index) => {
    const [{ save }, folder] = PLACES[agent];
    return [agent, save([[`For ${agent}`, ['reply', 'Done']]], { id: idOf(index + 1), home: path.join(HOME, folder) })];
  });
  return { env: { HOME, USERPROFILE: HOME, XDG_CONFIG_HOME: HOME, APPDATA: HOME }, ...Object.fromEntries(saved) };
}

const USER = userOf('codex', 'claude', 'cursor');
const agentsOf = (threads) => threads.map(({ agent }) => agent).sort();
const listed = (flags, user = USER) => agentsOf(JSON.parse(ok(['list', '--json', ...flags], user).stdout));

function exportedAll(flags, user = USER) {
  const { lines, stderr } = ok(['--all', '--format', 'json', '-o', 'out/', ...flags], user);
  return { stderr, agents: agentsOf(lines.map((file) => JSON.parse(read(file)).thread)) };
}

afterEach(() => vi.unstubAllEnvs());

test('list covers every agent, unless --agent or a named home limits it', () => {
  expect(listed([])).toEqual(['claude', 'codex', 'cursor']);
  expect(listed(['--agent', 'cursor,claude'])).toEqual(['claude', 'cursor']);
  expect(listed(USER.claude.flags)).toEqual(['claude']);
  expect(listed([...USER.codex.flags, ...USER.cursor.flags])).toEqual(['codex', 'cursor']);
});

test('a variable only says where a home is', () => {
  const env = { ...userOf('codex').env, CLAUDE_CONFIG_DIR: USER.claude.home };
  expect(listed([], { env })).toEqual(['claude', 'codex']);
  expect(exportedAll([], { env }).agents).toEqual(['codex']);
});

test('--all and --last mean Codex where it has a home, and say what was passed over', () => {
  const { agents, stderr } = exportedAll([]);
  expect(agents).toEqual(['codex']);
  expect(stderr).toMatch(/Claude Code[\s\S]*Cursor/);
  expect(json(['--last'], USER).thread.agent).toBe('codex');
});

test('--agent and named homes widen them', () => {
  expect(exportedAll(['--agent', 'codex,claude']).agents).toEqual(['claude', 'codex']);
  expect(exportedAll([...USER.codex.flags, ...USER.cursor.flags]).agents).toEqual(['codex', 'cursor']);
  expect(json(['--last', '--agent', 'claude'], USER).thread.agent).toBe('claude');
});

test('listThreads chooses as --all does', async () => {
  for (const [name, value] of Object.entries(USER.env)) vi.stubEnv(name, value);
  expect(agentsOf(await listThreads())).toEqual(['codex']);
  expect(agentsOf(await listThreads({ agent: ['claude', 'cursor'] }))).toEqual(['claude', 'cursor']);
  expect(agentsOf(await listThreads(USER.claude.options))).toEqual(['claude']);
});

test('an id is found in any home, and so is the thread that runs the command', () => {
  expect(json([USER.cursor.id], USER).thread.agent).toBe('cursor');
  expect(json([], { env: { ...USER.env, CLAUDE_CODE_SESSION_ID: USER.claude.id } }).thread.agent).toBe('claude');
});

test('a user without a Codex home gets the other agents’ threads, and no word of Codex', () => {
  const user = userOf('claude', 'cursor');
  expect(exportedAll([], user).agents).toEqual(['claude', 'cursor']);
  for (const command of [['list'], ['search', 'Done'], ['doctor'], ['--last'], ['site', '--all', '-o', 'site']]) {
    const { stdout, stderr } = ok(command, user);
    expect(stdout + stderr).not.toMatch(/codex/i);
  }
});

test.each([
  [['--agent', 'clod'], 2, /codex, claude, cursor/],
  [['--claude-home', 'nowhere'], 1, /No Claude Code home/],
  [['--cursor-home', 'nowhere'], 1, /Nothing is at/],
])('%j is refused', (flags, status, message) => {
  expectRefusal(run(['list', ...flags], USER), status, message);
});

test('a home that was not asked for is still refused as an output', () => {
  const result = run([USER.codex.id, ...USER.codex.flags, '-o', path.join(USER.claude.home, 'page.html')], USER);
  expect([result.status > 0, result.stderr]).toEqual([true, expect.stringContaining('only reads')]);
});
