// Claude Code's tools, as the model's actions. A tool that is not here may hold anything.

import type { Question } from '../../model/thread.js';
import { ANYTHING } from '../../model/ties.js';
import type { Use } from '../calls.js';
import { look, mcpTool, patch, subAgent, tied, todoList, unknownTool } from '../calls.js';
import { isObject, type Json, object, objects, prettyJson, text } from '../storage/json.js';
import { edited, written } from './edits.js';
import type { Result } from './entry.js';

type Reader = (input: Json, result: Result | undefined) => Use;

function questionsOf({ questions }: Json, result: Result | undefined): Question<string>[] {
  return objects(questions).map(({ question, options }) => {
    const offered = objects(options).map(({ label, description }) => ({
      label: text(label) ?? '',
      description: text(description),
    }));
    const answer = text(object(result?.detail.answers)[String(question)]);
    const parts = answer?.split(', ') ?? [];
    const isChoice = parts.every((part) => offered.some(({ label }) => label === part));
    return { text: text(question) ?? '', options: offered, answers: isChoice ? parts : [answer ?? ''] };
  });
}

const ROWS: [names: string, read: Reader][] = [
  ['Bash PowerShell', ({ command }) => ({ action: 'command', input: text(command) })],
  ['Edit MultiEdit', (input, result) => patch(edited(input, result))],
  ['Write', (input, result) => patch(written(input, result))],
  ['Read', ({ file_path }) => look('contents', text(file_path))],
  ['Grep', ({ pattern, path }) => look('hits', text(path), text(pattern))],
  ['Glob LS', ({ pattern, path }) => look('listing', text(path), text(pattern))],
  ['Task Agent', ({ prompt }) => subAgent(text(prompt))],
  ['TodoWrite', ({ todos }) => todoList(todos)],
  ['AskUserQuestion', (input, result) => ({ action: 'question', questions: questionsOf(input, result) })],
  ['WebSearch', ({ query }) => ({ action: 'search', input: text(query) })],
  ['WebFetch', ({ url }) => ({ action: 'search', input: text(url) })],
  ['ToolSearch EnterPlanMode', (input) => tied(unknownTool(input), {})],
  // The plan stands beside it, as an item of its own.
  ['ExitPlanMode exit_plan_mode', () => tied({ action: 'tool' }, { output: ['replies'] })],
  [
    'SendMessage',
    (input) => tied(unknownTool(input), { input: ['prompts', ...ANYTHING], output: ['prompts', 'replies'] }),
  ],
  ['TaskList TaskGet', (input) => tied(unknownTool(input), { output: ['replies'] })],
  [
    'TaskOutput BashOutput AgentOutputTool',
    (input) => tied({ action: 'tool', input: prettyJson(input) }, { output: ['replies', ...ANYTHING] }),
  ],
];

const READERS = new Map(
  ROWS.flatMap(([names, read]) => names.split(' ').map((name): [string, Reader] => [name, read])),
);

export function useOf(name: string, input: unknown, result: Result | undefined): Use {
  const [, server, tool] = /^mcp__(.+?)__(.+)/.exec(name) ?? [];
  if (server) return mcpTool(server, tool, input);
  const use = isObject(input) ? READERS.get(name)?.(input, result) : undefined;
  const isMalformed = use?.files?.[0]?.path === '' || (use?.action === 'command' && !use.input);
  return use && !isMalformed ? use : unknownTool(input);
}
