// The running account of what happened in one thread.

import type { ModelRequest } from './model/request.js';
import type { Usage } from './model/stream.js';
import type { Phase, ThreadTruth, Tokens, ToolCall } from './truth.js';

export type Fact =
  | { type: 'prompt'; text: string; image?: boolean }
  | { type: 'assistant'; phase: Phase; text: string }
  | { type: 'reasoning'; text: string }
  | { type: 'tool'; call: ToolCall }
  | { type: 'compaction' | 'abort' | 'failure' };

/** What a call is expected to do, before it has a tool and an id. */
export type Expectation = Pick<ToolCall, 'kind' | 'command'> &
  Partial<Pick<ToolCall, 'exit_code' | 'output_includes' | 'outcome'>>;

export function toolFact(name: string, callId: string | null, expectation: Expectation): Fact {
  const { kind, command, exit_code = null, output_includes = null, outcome = 'ok' } = expectation;
  return { type: 'tool', call: { name, kind, call_id: callId, command, exit_code, output_includes, outcome } };
}

type Content = Omit<
  ThreadTruth,
  | 'id'
  | 'scenario'
  | 'releases'
  | 'writers'
  | 'rollouts'
  | 'title'
  | 'names'
  | 'archived'
  | 'parent_id'
  | 'forked_from_id'
  | 'inherited_prompts'
>;

const promptsIn = (facts: Fact[]): string[] => facts.flatMap((fact) => (fact.type === 'prompt' ? fact.text : []));

export class Ledger {
  private readonly facts: Fact[] = [];
  private readonly turnStarts: number[] = [];
  private readonly rolledBack: Fact[] = [];
  private readonly checked = new Set<ToolCall>();
  private readonly models: string[] = [];
  private readonly tokens: Tokens = { input: 0, cached_input: 0, output: 0, reasoning_output: 0, total: 0 };

  note(fact: Fact): void {
    this.facts.push(fact);
  }

  beginTurn(): void {
    this.turnStarts.push(this.facts.length);
  }

  dropLastTurn(): void {
    this.rolledBack.push(...this.facts.splice(this.turnStarts.pop() ?? 0));
  }

  noteModel(model: string): void {
    if (this.models.at(-1) !== model) this.models.push(model);
  }

  bill(usage: Usage): void {
    this.tokens.input += usage.input_tokens;
    this.tokens.cached_input += usage.input_tokens_details.cached_tokens;
    this.tokens.output += usage.output_tokens;
    this.tokens.reasoning_output += usage.output_tokens_details.reasoning_tokens;
    this.tokens.total += usage.total_tokens;
  }

  /** Tool results that lack what the script expects. Each is judged once, because Codex shortens old ones. */
  wrongResults({ results }: ModelRequest): string[] {
    return this.calls().flatMap((call) => {
      const outputs = results.filter(({ call_id }) => call_id === call.call_id).map(({ output }) => output);
      if (!call.output_includes || !outputs.length || this.checked.has(call)) return [];
      this.checked.add(call);
      const output = JSON.stringify(outputs);
      return output.includes(call.output_includes)
        ? []
        : `expected "${call.output_includes}" in ${output.slice(0, 400)}`;
    });
  }

  prompts(): string[] {
    return promptsIn(this.facts);
  }

  content(): Content {
    const { facts } = this;
    const count = (type: Fact['type']): number => facts.filter((fact) => fact.type === type).length;
    return {
      user_prompts: this.prompts(),
      rolled_back_prompts: promptsIn(this.rolledBack),
      assistant_messages: facts.flatMap((fact) =>
        fact.type === 'assistant' ? { phase: fact.phase, text: fact.text } : [],
      ),
      reasoning_summaries: facts.flatMap((fact) => (fact.type === 'reasoning' ? fact.text : [])),
      tool_calls: this.calls(),
      models: this.models,
      user_images: facts.filter((fact) => fact.type === 'prompt' && fact.image).length,
      compactions: count('compaction'),
      aborted_turns: count('abort'),
      failed_turns: count('failure'),
      tokens: this.tokens,
    };
  }

  private calls(): ToolCall[] {
    return this.facts.flatMap((fact) => (fact.type === 'tool' ? fact.call : []));
  }
}
