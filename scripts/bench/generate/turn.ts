// One turn: a prompt, the model’s steps, and an answer.

import { answerText, promptText } from './messages.js';
import { base64, chance, hex, skewed, uuid7 } from './random.js';
import { MODEL, type Rollout } from './rollout.js';
import { applyPatch, runCommand } from './tool-calls.js';
import { heading, paragraph } from './words.js';

/** Stands only in the oldest thread of a home, so a search for it reads them all. */
export const RARE_WORD = 'quokka';

export function turn(rollout: Rollout, hasRareWord: boolean): void {
  rollout.turnId = uuid7(rollout.now);
  rollout.event('task_started', { turn_id: rollout.turnId });
  rollout.record('turn_context', { turn_id: rollout.turnId, cwd: rollout.cwd, model: MODEL, effort: 'medium' });
  prompt(rollout, promptText(rollout.secrets) + (hasRareWord ? ` Ask ${RARE_WORD}.` : ''));
  for (let steps = skewed(7, 1, 120); steps > 0 && rollout.remaining > 0; steps--) step(rollout);
  const answer = answerText();
  say(rollout, answer, 'final_answer');
  rollout.event('task_complete', { turn_id: rollout.turnId, last_agent_message: answer });
  rollout.now += skewed(90_000, 1.3, 3_600_000);
}

export function prompt(rollout: Rollout, text: string): void {
  rollout.firstPrompt ||= text;
  rollout.response('message', { role: 'user', content: [{ type: 'input_text', text }] });
  if (rollout.paginated) rollout.item('UserMessage', { id: uuid7(rollout.now), content: [{ type: 'text', text }] });
  else rollout.event('user_message', { message: text });
}

/** One model response: perhaps reasoning and commentary, then a tool call. */
function step(rollout: Rollout): void {
  rollout.now += skewed(5000, 0.9, 120_000);
  if (chance(0.7)) reason(rollout);
  if (chance(0.3)) say(rollout, paragraph(2), 'commentary');
  if (chance(0.83)) runCommand(rollout);
  else applyPatch(rollout);
  const usage = { input_tokens: rollout.size >> 3, output_tokens: rollout.size >> 6 };
  rollout.event('token_count', { info: { total_token_usage: usage, model_context_window: 258_400 } });
}

function reason(rollout: Rollout): void {
  const id = `rs_${hex(50)}`;
  const text = `**${heading()}**\n\n${paragraph(3)}`;
  if (rollout.paginated) rollout.item('Reasoning', { id, summary_text: [text], raw_content: [] });
  else rollout.event('agent_reasoning', { text });
  const encrypted = `gAAAAAB${base64(skewed(900, 0.6, 20_000))}`;
  rollout.response('reasoning', { id, summary: [{ type: 'summary_text', text }], encrypted_content: encrypted });
}

function say(rollout: Rollout, text: string, phase: string): void {
  const id = `msg_${hex(50)}`;
  if (rollout.paginated) rollout.item('AgentMessage', { id, content: [{ type: 'Text', text }], phase });
  else rollout.event('agent_message', { message: text, phase });
  rollout.response('message', { id, role: 'assistant', content: [{ type: 'output_text', text }], phase });
}
