// The API client, against a server that replays what a real one answered.

import path from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, json, ok, ROOT, read, run, scratch } from '../support/cli.js';
import { callsIn, ownItems, textsOf } from '../support/model.js';

const RECORDED = path.join(ROOT, 'fixtures/recorded/0.177.3');
const idOf = (name) => JSON.parse(read(RECORDED, 'truth.json')).threads.find(({ scenario }) => scenario === name).id;

function server(mode) {
  const log = path.join(scratch(), 'log');
  const flags = [
    '--app-server',
    `"${process.execPath}" "${path.join(ROOT, 'test/support/app-server.mjs')}" ${mode} "${log}"`,
  ];
  const logged = () => read(log).trim().split('\n');
  return {
    flags,
    methods: () => new Set(logged().slice(1)),
    expectEnded: () => expect(() => process.kill(Number(logged()[0]), 0)).toThrow('ESRCH'),
  };
}

test.each(['paged', 'unpaged'])('a thread comes out whole from a server that is %s', (mode) => {
  const { flags, methods, expectEnded } = server(mode);
  const [fromApi, fromFiles] = [
    json([idOf('bugfix'), ...flags]),
    json([idOf('bugfix'), '--codex-home', path.join(RECORDED, 'home')]),
  ];
  for (const kind of ['prompt', 'reply'])
    expect(textsOf(ownItems(fromApi), kind)).toEqual(textsOf(ownItems(fromFiles), kind));
  const commands = (replay) =>
    callsIn(ownItems(replay))
      .filter(({ action }) => action === 'command')
      .map(({ input, exitCode }) => `${input} ${exitCode}`)
      .sort();
  expect(commands(fromApi)).toEqual(commands(fromFiles));
  expect(fromApi).toMatchObject({ usage: null, notes: [{ code: 'app-server' }] });
  expect(['initialize', 'initialized', 'thread/list', 'thread/read', 'thread/turns/list', 'thread/items/list']).toEqual(
    expect.arrayContaining([...methods()]),
  );
  expectEnded();
});

test('sub-agents are fetched with their parent', () => {
  const children = callsIn(ownItems(json([idOf('subagents'), ...server('paged').flags]))).flatMap(
    ({ thread }) => thread?.thread.id ?? [],
  );
  expect(children).toEqual([idOf('subagents-child'), idOf('subagents-child-with-history')]);
});

test('list follows every cursor and drops repeats', () => {
  const listed = JSON.parse(ok(['list', '--json', '--archived', '--children', ...server('paged').flags]).stdout).map(
    ({ id }) => id,
  );
  expect(listed).toEqual(expect.arrayContaining([idOf('bugfix'), idOf('archive'), idOf('subagents')]));
  expect(new Set(listed).size).toBe(listed.length);
});

test('a saved reply is a thread, from a file or from standard input', () => {
  const file = path.join(RECORDED, 'oracle/read', `${idOf('bugfix')}.json`);
  expect(json([file]).turns).toHaveLength(3);
  expect(json(['-'], { input: read(file) })).toEqual(json([file]));
});

test.each([
  ['exiting', /ended early[\s\S]*out of luck/],
  ['refusing', /refused initialize: not today/],
  ['silent', /did not answer initialize.*\n.*Welcome to devbox/],
])('a server that is %s gives a clear message, and is ended', (mode, message) => {
  const { flags, expectEnded } = server(mode);
  expectRefusal(
    run(['--last', ...flags], { env: { THREADREEL_APP_SERVER_TIMEOUT: mode === 'silent' ? '3' : '' } }),
    1,
    message,
  );
  expectEnded();
});

test('a missing program says what to install', () => {
  expectRefusal(run(['list', '--app-server', 'no-such-codex app-server']), 1, /Install Codex/);
});
