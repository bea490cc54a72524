// One neutral script, written as each source stores it. A script is a list of turns: a prompt, then its steps.

import { appendFileSync } from 'node:fs';
import path from 'node:path';
import * as claude from './claude.js';
import { scratch } from './cli.js';
import * as cursor from './cursor.js';
import * as codex from './rollouts.js';

const rowsOf = (sign, text) => text.replace(/^/gm, sign);
const stepsAs = (forms, steps) => steps.flatMap(([kind, ...parts]) => forms[kind](...parts));
const tear = (file) => () => appendFileSync(file, '{"torn\n');

function codexStore(script, { id, cwd, home }) {
  const forms = {
    reasoning: codex.thought,
    reply: codex.reply,
    command: codex.command,
    edit: (file, before, after) => codex.patch(file, `${rowsOf('-', before)}\n${rowsOf('+', after)}`),
    read: (file, content) => codex.command(`cat ${file}`, content),
    unknown: (input, output) => codex.tool('teleport', { to: input }, output),
  };
  const turns = script.map(([prompt, ...steps]) => codex.turn(prompt, stepsAs(forms, steps)));
  codex.home({ [id]: codex.rollout(turns, { id, cwd }) }, home);
  const file = path.join(home, 'sessions/2026/01/01', codex.rolloutName(id));
  return { file, damage: tear(file) };
}

function claudeStore(script, { id, cwd, home }) {
  const forms = {
    reasoning: claude.thinks,
    reply: claude.says,
    command: claude.bash,
    edit: (file, before, after) =>
      claude.uses('Edit', { file_path: `${cwd}/${file}`, old_string: before, new_string: after }, 'Updated.'),
    read: (file, content) => claude.uses('Read', { file_path: `${cwd}/${file}` }, claude.numbered(content)),
    unknown: (input, output) => claude.uses('Teleport', { to: input }, output),
  };
  const records = script.flatMap(([prompt, ...steps]) => [claude.user(prompt), ...stepsAs(forms, steps)]);
  claude.claudeHome({ [`${id}.jsonl`]: claude.transcript(records, { sessionId: id, prefix: id, cwd }) }, home, cwd);
  const file = path.join(claude.projectIn(home, cwd), `${id}.jsonl`);
  return { file, damage: tear(file) };
}

function databaseStore(script, { id, cwd, home }) {
  const files = {};
  function stored(content) {
    const key = `composer.content.${Object.keys(files).length}`;
    files[key] = `${content}\n`;
    return key;
  }
  const forms = {
    reasoning: (text) => cursor.answer('', { thinking: { text } }),
    reply: cursor.answer,
    command: (command, output, exitCode) =>
      cursor.toolBubble('run_terminal_command_v2', { command }, { output, exitCode }),
    edit: (file, before, after) =>
      cursor.toolBubble(
        'edit_file_v2',
        { relativeWorkspacePath: `${cwd}/${file}` },
        { beforeContentId: stored(before), afterContentId: stored(after) },
      ),
    read: (file, contents) => cursor.toolBubble('read_file_v2', { targetFile: `${cwd}/${file}` }, { contents }),
    unknown: (input, output) => cursor.toolBubble('teleport', { to: input }, { result: output }),
  };
  const bubbles = script.flatMap(([prompt, ...steps]) => [cursor.typed(prompt), ...stepsAs(forms, steps)]);
  const rows = { ...cursor.composer(bubbles, { id, cwd }), ...files };
  cursor.userFolder(rows, home);
  function damage() {
    const database = cursor.reopened(cursor.databaseIn(home));
    database.prepare('UPDATE cursorDiskKV SET value = ? WHERE key = ?').run('{"torn', `bubbleId:${id}:b1`);
    database.close();
  }
  return { file: undefined, damage };
}

function transcriptStore(script, { id, cwd, home }) {
  const forms = {
    reasoning: () => [],
    reply: cursor.textLine,
    command: (command) => cursor.toolLine('Shell', { command }),
    edit: (file, before, after) =>
      cursor.toolLine('StrReplace', { path: `${cwd}/${file}`, old_string: before, new_string: after }),
    read: (file) => cursor.toolLine('Read', { path: `${cwd}/${file}` }),
    unknown: (input) => cursor.toolLine('Teleport', { to: input }),
  };
  const lines = script.flatMap(([prompt, ...steps]) => [cursor.query(prompt), ...stepsAs(forms, steps)]);
  const file = cursor.savedTranscript(lines, { folder: home, id, cwd });
  return { file, damage: tear(file) };
}

function source(agent, name, store, hasResults = true) {
  function save(script, { id = codex.ID, cwd = claude.CWD, home = scratch() } = {}) {
    const options = { [`${agent}Home`]: agent === 'cursor' ? [home] : home };
    return { id, home, options, flags: [`--${agent}-home`, home], ...store(script, { id, cwd, home }) };
  }
  return { agent, name, hasResults, save };
}

export const SOURCES = {
  Codex: source('codex', 'Codex', codexStore),
  'Claude Code': source('claude', 'Claude Code', claudeStore),
  'Cursor’s database': source('cursor', 'Cursor', databaseStore),
  'Cursor’s transcript': source('cursor', 'Cursor', transcriptStore, false),
};
