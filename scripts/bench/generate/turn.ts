// One turn: a prompt, the model’s steps, and an answer.

import { CONTEXT_WINDOW, compact, usage } from './context.js';
import { imageUrl } from './images.js';
import { markdown, promptText } from './messages.js';
import { chance, encrypted, hex, int, random, skewed, uuid7 } from './random.js';
import { inputText, MODEL, type Rollout, seconds } from './rollout.js';
import { applyPatch, runCommand, updatePlan } from './tool-calls.js';
import { fill, heading, paragraph } from './words.js';

const COMPACT_AT_TOKENS = 230_000;

/** Without `images`, a prompt has a small one now and then. */
export function turn(rollout: Rollout, images?: string[]): void {
  const number = rollout.typed.length + 1;
  if (number > 1) rollout.now += skewed(90_000, 1.3, 8 * 3_600_000);
  const startedAt = rollout.now;
  rollout.turnId = uuid7(rollout.now);
  const ids = { turn_id: rollout.turnId, started_at: seconds(startedAt) };
  rollout.event('task_started', { ...ids, model_context_window: CONTEXT_WINDOW, collaboration_mode_kind: 'default' });
  if (number === 1) injectedContext(rollout);
  rollout.record('turn_context', {
    turn_id: rollout.turnId,
    cwd: rollout.cwd,
    approval_policy: 'on-request',
    sandbox_policy: { type: 'workspace-write', network_access: false },
    model: MODEL,
    effort: 'medium',
    summary: 'auto',
  });
  prompt(rollout, number, images);
  for (let steps = skewed(7, 1, 120); steps > 0 && rollout.remaining > 0; steps--) step(rollout);

  const ending = () => ({ ...ids, completed_at: seconds(rollout.now), duration_ms: rollout.now - startedAt });
  if (number > 1 && chance(0.04)) {
    const notice = '<turn_aborted>\nThe user stopped the last turn.\n</turn_aborted>';
    rollout.message('user', [inputText(notice)], 'generic.turn_aborted');
    rollout.event('turn_aborted', { ...ending(), reason: 'interrupted' });
    return;
  }
  const answer = `${markdown(int(1, 5))}\n\n[A${number}]`;
  say(rollout, answer, 'final_answer');
  usage(rollout, answer.length);
  rollout.event('task_complete', { ...ending(), last_agent_message: answer });
}

/** Messages that Codex adds by itself. The one in the user role is not a prompt. */
function injectedContext(rollout: Rollout): void {
  const rules = `<permissions instructions>\n${fill(2000, paragraph)}</permissions instructions>`;
  const environment = `<environment_context>\n  <cwd>${rollout.cwd}</cwd>\n  <shell>bash</shell>\n</environment_context>`;
  rollout.message('developer', [inputText(rules)], 'permissions.instructions');
  rollout.message('user', [inputText(environment)], 'environments.environment_context');
}

function prompt(rollout: Rollout, number: number, attached?: string[]): void {
  const text = `${promptText(rollout.now)} [P${number}]`;
  const imageSize = Math.min(skewed(120_000, 0.6, 600_000), rollout.targetSize / 40);
  const images = attached ?? (number === 2 || chance(0.02) ? [imageUrl(imageSize)] : []);
  rollout.message(
    'user',
    [...images.map((url) => ({ type: 'input_image', image_url: url })), inputText(text)],
    'user.text',
  );
  if (rollout.paginated) {
    const files = images.map(() => ({ type: 'local_image', path: `/home/mira/Pictures/screenshot-${number}.png` }));
    rollout.item('UserMessage', {
      id: uuid7(rollout.now),
      content: [...files, { type: 'text', text, text_elements: [] }],
    });
  } else {
    rollout.event('user_message', { message: text, images, local_images: [], text_elements: [] });
  }
  rollout.typed.push({ session_id: rollout.id, ts: seconds(rollout.now), text });
}

/** One model response: perhaps reasoning and commentary, then a tool call. */
function step(rollout: Rollout): void {
  const sizeBefore = rollout.size;
  if (chance(0.7)) reason(rollout);
  if (chance(0.3)) say(rollout, paragraph(2), 'commentary');
  rollout.now += skewed(1500, 0.7, 30_000);
  const roll = random();
  if (roll < 0.8) runCommand(rollout);
  else if (roll < 0.96) applyPatch(rollout);
  else updatePlan(rollout);
  usage(rollout, (rollout.size - sizeBefore) / 2);
  if (rollout.contextTokens > COMPACT_AT_TOKENS) compact(rollout);
}

function reason(rollout: Rollout): void {
  rollout.now += skewed(4000, 0.9, 120_000);
  const [id, text] = [`rs_${hex(50)}`, `**${heading()}**\n\n${paragraph(3)}`];
  if (rollout.paginated) rollout.item('Reasoning', { id, summary_text: [text], raw_content: [] });
  else rollout.event('agent_reasoning', { text });
  rollout.response('reasoning', {
    ...(rollout.paginated && { id }),
    summary: [{ type: 'summary_text', text }],
    encrypted_content: encrypted(skewed(900, 0.6, 20_000)),
  });
}

function say(rollout: Rollout, text: string, phase: string): void {
  rollout.now += 500 + text.length * 4;
  const id = `msg_${hex(50)}`;
  if (rollout.paginated) rollout.item('AgentMessage', { id, content: [{ type: 'Text', text }], phase });
  else rollout.event('agent_message', { message: text, phase, memory_citation: null });
  rollout.message('assistant', [{ type: 'output_text', text }], 'unknown', { ...(rollout.paginated && { id }), phase });
}
