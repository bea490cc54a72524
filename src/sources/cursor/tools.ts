// Cursor's tools, as the model's actions. Its transcripts and its database name them, and their arguments, differently.

import { words } from '../../common/lists.js';
import type { Use } from '../calls.js';
import { look, mcpTool, patch, subAgent, tied, todoList, unknownTool } from '../calls.js';
import { diffOfPieces, fileChange, parsePatch, writtenWhole } from '../file-changes.js';
import { type Json, object, objects, parseJson, text } from '../storage/json.js';

const PATH_FIELDS = words(
  'path file_path target_file targetFile relativeWorkspacePath target_directory targetDirectory directoryPath',
);

export const pathIn = (args: Json): string | undefined => PATH_FIELDS.map((name) => text(args[name])).find(Boolean);

function mcpCall(args: Json): Use {
  const [tool = {}] = objects(args.tools);
  const given = args.arguments ?? parseJson(text(tool.parameters)) ?? tool.parameters;
  return mcpTool(text(args.server ?? tool.serverName), text(args.toolName ?? tool.name), given);
}

const ROWS: [names: string, read: (args: Json, path: string | undefined) => Use | undefined][] = [
  [
    'Shell run_terminal_cmd run_terminal_command_v2',
    (args) =>
      text(args.command)
        ? { action: 'command', input: text(args.command), cwd: text(args.working_directory ?? args.cwd) }
        : undefined,
  ],
  ['Read ReadFile read_file read_file_v2', (_, path) => look('contents', path)],
  [
    'Grep rg grep SemanticSearch grep_search ripgrep_raw_search codebase_search semantic_search_full',
    (args, path) => look('hits', path, text(args.pattern ?? args.query)),
  ],
  [
    'Glob LS list_dir list_dir_v2 file_search glob_file_search',
    (args, path) => look('listing', path, text(args.glob_pattern ?? args.globPattern ?? args.query)),
  ],
  ['Write write', (args, path) => (path ? patch(writtenWhole(path, text(args.contents) ?? '')) : undefined)],
  [
    'StrReplace search_replace',
    (args, path) =>
      path
        ? patch(fileChange(path, 'update', diffOfPieces(text(args.old_string) ?? '', text(args.new_string) ?? '')))
        : undefined,
  ],
  // Only the result has the lines.
  ['edit_file edit_file_v2', (_, path) => (path ? patch({ path, change: 'update', diff: '' }) : undefined)],
  ['Delete delete_file', (_, path) => (path ? patch(fileChange(path, 'delete', '')) : undefined)],
  ['TodoWrite todo_write', (args) => todoList(args.todos)],
  ['Task task_v2', (args) => subAgent(text(args.prompt))],
  [
    'WebSearch web_search',
    (args) => ({ action: 'search', input: text(args.search_term ?? args.searchTerm ?? args.query) }),
  ],
  ['WebFetch web_fetch', (args) => ({ action: 'search', input: text(args.url) })],
  ['CallMcpTool', mcpCall],
  ['ReadLints read_lints', (args) => tied(unknownTool(args), { output: ['reads'] })],
];

const READERS = new Map(ROWS.flatMap(([names, read]) => names.split(' ').map((name) => [name, read] as const)));

export function useOf(name: string, input: unknown): Use {
  const args = object(input);
  const files = /^apply_?patch$/i.test(name) ? parsePatch(text(input) ?? text(args.patch) ?? '') : [];
  if (files.length) return patch(...files);
  if (name.startsWith('mcp')) return args.tools ? mcpCall(args) : mcpTool(undefined, name, input);
  return READERS.get(name)?.(args, pathIn(args)) ?? unknownTool(input);
}
