// Calls of the kinds that several agents have tools for. Each says what its texts hold, for removal.

import { present } from '../common/lists.js';
import type { Call, Cargo, FileChange, PlanStep } from '../model/thread.js';
import type { Ties } from '../model/ties.js';
import { tie } from '../model/ties.js';
import { objects, prettyJson, text } from './storage/json.js';

/** A call without its name and its result. */
export type Use = Pick<Call<string>, 'action'> & Partial<Call<string>>;

export function tied(use: Use, ties: Ties): Use {
  tie(use, ties);
  return use;
}

/** It reads a file, searches in files, or lists them. */
export function look(cargo: Cargo, path: string | undefined, pattern?: string): Use {
  const input = present([pattern, path]).join(' in ') || '.';
  return tied(
    { action: 'tool', input, carries: [cargo] },
    { output: cargo === 'listing' ? [] : ['reads'], paths: present([path]) },
  );
}

export const patch = (...files: FileChange<string>[]): Use => ({ action: 'patch', files });

export const subAgent = (task: string | undefined): Use =>
  tied({ action: 'agent', input: task }, { output: ['replies'] });

export const mcpTool = (server: string | undefined, tool: string | undefined, args: unknown): Use => ({
  action: 'mcp',
  name: present([server, tool]).join('.') || 'mcp',
  input: prettyJson(args),
  carries: ['mcp'],
});

/** Its texts go when any kind of work is stripped. */
export const unknownTool = (args: unknown): Use => ({ action: 'tool', input: text(args) ?? prettyJson(args) });

export function planStep(words: unknown, status: unknown): PlanStep<string> {
  const state = String(status).toLowerCase();
  return {
    text: text(words) ?? '',
    status: state.endsWith('completed') ? 'completed' : state.endsWith('in_progress') ? 'in-progress' : 'pending',
  };
}

export const todoList = (todos: unknown): Use => ({
  action: 'plan',
  steps: objects(todos).map(({ content, status }) => planStep(content, status)),
});
