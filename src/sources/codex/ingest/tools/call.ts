// What the model asked for: a tool's name and arguments, read into the action that it stands for.

import type { Action, Call, PlanStep, Question } from '../../../../model/thread.js';
import { TIES } from '../../../../model/ties.js';
import { parsePatch } from '../../../file-changes.js';
import {
  identifier,
  isCiphertext,
  isObject,
  type Json,
  list,
  object,
  objects,
  parseJson,
  prettyJson,
  text,
} from '../../../storage/json.js';
import type { CallStart } from '../../entry.js';
import { KNOWN_TOOLS, tieScript } from './known-tools.js';
import { patchInCommand } from './patch.js';
import { callsNamedIn } from './script.js';
import { requestedCommand } from './shell.js';

const SHELL_TOOLS = new Set([
  'shell',
  'container.exec',
  'local_shell',
  'shell_command',
  'exec_command',
  'unified_exec',
]);
const SCRIPT_TOOLS = new Set(['exec', 'js_repl']);
const AGENT_NAMESPACES = new Set(['multi_agent_v1', 'collaboration']);
const PLAN_STATUS = new Map<unknown, PlanStep<string>['status']>([
  ['completed', 'completed'],
  ['in_progress', 'in-progress'],
]);

export function newCall(action: Action, name: string, fields: Partial<Call<string>> = {}): Call<string> {
  const tool = action === 'tool' ? KNOWN_TOOLS.get(name) : undefined;
  const carries = action === 'mcp' ? ['mcp' as const] : tool?.carries;
  return { kind: 'call', action, name, status: 'running', carries, [TIES]: tool?.ties, ...fields };
}

/** `server__tool`, `mcp__server__tool`, or a bare name in the namespace `mcp__server`. */
function mcpName(name: string, namespace: string | undefined): string | undefined {
  if (namespace) return namespace.startsWith('mcp__') ? `${namespace.slice(5).replace(/__$/, '')}.${name}` : undefined;
  return /^.+__./.test(name) ? name.replace(/^mcp__/, '').replace('__', '.') : undefined;
}

function patchCall(name: string, patch: string, cwd?: string): Call<string> {
  const files = parsePatch(patch);
  return newCall('patch', name, files.length ? { files, cwd } : { input: patch, cwd });
}

const folderOf = (workdir: string | undefined, changedTo: string | undefined): string | undefined =>
  workdir && changedTo && !/^(?:[\\/~]|[a-z]:)/i.test(changedTo) ? `${workdir}/${changedTo}` : (changedTo ?? workdir);

function shellCall(name: string, args: Json): Call<string> {
  const command = args.cmd ?? args.command ?? args.input;
  const input = requestedCommand(command);
  const cwd = text(args.workdir ?? args.working_directory);
  const lone = patchInCommand(command, input);
  if (lone) return patchCall('apply_patch', lone.patch, folderOf(cwd, lone.folder));
  return newCall('command', name, { input, cwd, justification: text(args.justification) });
}

function questionOf({ question, title, options }: Json): Question<string> {
  return {
    text: text(question ?? title) ?? '',
    options: list(options).map((option) => ({
      label: text(option) ?? text(object(option).label) ?? '',
      description: text(object(option).description),
    })),
    answers: [],
  };
}

function agentTask(args: Json): string | undefined {
  if (isCiphertext(args.message)) return text(args.task_name);
  return (
    text(args.message) ??
    text(
      objects(args.items)
        .flatMap((item) => text(item.text) ?? [])
        .join('\n'),
    ) ??
    text(args.task_name)
  );
}

function scriptStart(name: string, source: string): Omit<CallStart, 'type'> {
  const catches = /\b(?:catch|allSettled)\b/.test(source);
  const named = callsNamedIn(source).map(({ tool, argument, isConditional }): CallStart => {
    // A call whose argument is not a constant keeps its place, with nothing known about it.
    const unknown: CallStart = { type: 'call', call: newCall(SHELL_TOOLS.has(tool) ? 'command' : 'tool', tool) };
    const start =
      argument === undefined || SCRIPT_TOOLS.has(tool) ? unknown : decodeCall(undefined, tool, undefined, argument);
    return { ...start, isConditional, failsScript: tool === 'shell_command' && !catches };
  });

  const commands = named.flatMap(({ call }) => (call.action === 'command' && call.input) || []);
  const call = newCall('script', name, {
    input: source,
    commands: commands.length ? commands : undefined,
    carries: source.includes('mcp__') ? ['mcp'] : undefined,
  });
  tieScript(
    call,
    named.map((each) => each.call),
  );
  return { call, named };
}

function builtInStart(name: string, args: Json, raw: string | undefined): Omit<CallStart, 'type'> | undefined {
  if (name === 'apply_patch') return { call: patchCall(name, text(args.input) ?? raw ?? '') };
  if (SCRIPT_TOOLS.has(name)) return raw && Object.keys(args).length === 0 ? scriptStart(name, raw) : undefined;
  // Arguments that are not JSON are shown as they came.
  if (Object.keys(args).length === 0) return undefined;
  if (name === 'write_stdin' || (name === 'unified_exec' && args.session_id)) {
    return {
      call: newCall('input', name, { input: text(args.chars) ?? text(list(args.input).join('')) }),
      sessionId: identifier(args.session_id),
    };
  }
  if (SHELL_TOOLS.has(name)) return { call: shellCall(name, args) };
  switch (name) {
    case 'update_plan': {
      const steps = objects(args.plan).map(({ step, status }) => ({
        text: text(step) ?? '',
        status: PLAN_STATUS.get(status) ?? 'pending',
      }));
      return { call: newCall('plan', name, { input: text(args.explanation), steps }) };
    }
    case 'view_image':
      return { call: newCall('image', name, { input: text(args.path) }) };
    case 'request_user_input':
    case 'request_user_input_async': {
      const questions = objects(args.questions);
      return {
        call: newCall('question', name, { questions: questions.map(questionOf) }),
        questionIds: questions.map(({ id }) => text(id) ?? ''),
      };
    }
    case 'spawn_agent':
      return { call: newCall('agent', name, { input: agentTask(args) }) };
    case 'wait':
      return args.cell_id === undefined
        ? undefined
        : { call: newCall('tool', name, { input: prettyJson(args) }), cellId: identifier(args.cell_id) };
    default:
      return undefined;
  }
}

/** `given` is JSON in a string, raw text, or a value that is already parsed. */
export function decodeCall(
  callId: string | undefined,
  name: string,
  namespace: string | undefined,
  given: unknown,
): CallStart {
  const raw = text(given);
  const parsed = raw === undefined ? given : /^\s*[[{]/.test(raw) ? parseJson(raw) : undefined;
  const mcp = mcpName(name, namespace);
  const builtIn = mcp ? undefined : builtInStart(name, object(parsed), raw);
  if (builtIn) return { type: 'call', callId, ...builtIn };
  const input = isObject(parsed) || Array.isArray(parsed) ? prettyJson(parsed) : raw;
  const fullName = namespace && !AGENT_NAMESPACES.has(namespace) ? `${namespace}.${name}` : name;
  return { type: 'call', callId, call: newCall(mcp ? 'mcp' : 'tool', mcp ?? fullName, { input }) };
}
