// Writes a recording: projects/, without Claude Code's own instructions, and truth.json.

import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { listFiles, write } from '../files.js';
import { HOME } from '../world/places.js';
import { USAGE } from './model.js';
import type { Turn } from './scenarios.js';

const PROJECTS = `${HOME}/.claude/projects`;
const BLANK = '[blanked]';
/** What the client tells the model about sub-agents, among results. They match inside a line of JSON. */
const ADVICE = [
  /(?<=\[Subagent hand-back\] ).*?(?= The report follows:)/g,
  /(?<=Async agent launched successfully\. ).*?(?=\\nagentId: )/g,
  /(?<=\\n)The agent is working in the background(?:[^"\\]|\\.)*/g,
  /(?<=<note>).*?(?=<\/note>)/g,
];

/** What the script made happen, kept without reading anything that Claude Code stored. */
export function truthOf(turns: Turn[]): object {
  const steps = turns.flatMap((turn) => turn.steps);
  const responses = steps.filter(({ error }) => !error).length;
  const input = USAGE.input_tokens + USAGE.cache_creation_input_tokens + USAGE.cache_read_input_tokens;
  return {
    user_prompts: turns.map(({ prompt }) => prompt),
    assistant_messages: steps.flatMap(({ text }) => text ?? []),
    reasoning: steps.flatMap(({ thinking }) => thinking ?? []),
    errors: steps.flatMap(({ error }) => error ?? []),
    tool_calls: steps
      .flatMap(({ uses }) => uses ?? [])
      .map(({ name, outcome, exitCode, outputIncludes, child }) => ({
        name,
        outcome,
        exit_code: exitCode ?? null,
        output_includes: outputIncludes ?? null,
        child: child ? truthOf([child]) : null,
      })),
    tokens: {
      input: responses * input,
      cache_write: responses * USAGE.cache_creation_input_tokens,
      output: responses * USAGE.output_tokens,
    },
  };
}

const blanked = (value: unknown): unknown =>
  typeof value === 'string' ? BLANK : Array.isArray(value) ? [] : value && typeof value === 'object' ? {} : value;

/** These fields hold the client's prompts, its tools' descriptions, and facts about the machine. */
function withoutInstructions(line: string): string {
  const record = JSON.parse(ADVICE.reduce((rest, advice) => rest.replace(advice, BLANK), line));
  const blank = (holder: Record<string, unknown>, keys: string[]): void => {
    for (const key of keys) if (key in holder && key !== 'type') holder[key] = blanked(holder[key]);
  };
  if (record.type.startsWith('api-request')) blank(record, ['shape', 'message', 'params', 'tail']);
  if (record.type === 'attachment') blank(record, ['rendered']);
  if (record.type === 'attachment' && record.attachment.type !== 'queued_command')
    blank(record.attachment, Object.keys(record.attachment));
  return JSON.stringify(record);
}

export function save(outDir: string, truth: object): void {
  rmSync(outDir, { recursive: true, force: true });
  write(path.join(outDir, 'truth.json'), `${JSON.stringify(truth, null, 2)}\n`);
  for (const file of listFiles(PROJECTS)) {
    const content = readFileSync(file, 'utf8');
    const kept = file.endsWith('.jsonl') ? content.replace(/[^\n]+/g, withoutInstructions) : content;
    write(path.join(outDir, 'projects', path.relative(PROJECTS, file)), kept);
  }
}
