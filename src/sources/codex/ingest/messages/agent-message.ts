// Messages between agents.

import { type Json, objects, text } from '../../../storage/json.js';
import type { Entry } from '../../entry.js';
import { decodeParts } from './parts.js';

const ENVELOPE = /^Message Type: (\w+)\n(?:[^\n]*\n){0,4}?Payload:\n?/;

export function decodeAgentMessage(message: Json): Entry[] {
  const whole = decodeParts(message.content, {}).texts.join('\n');
  const [envelope = '', type] = ENVELOPE.exec(whole) ?? [];
  const encrypted = message.encrypted_content || objects(message.content).some((part) => part.encrypted_content);
  const payload = whole.slice(envelope.length).trim() || (encrypted ? '[encrypted by Codex]' : '');
  // A task that can be read is the child's prompt.
  if (type === 'NEW_TASK' && !encrypted)
    return [{ type: 'prompt', family: 'sole', prompt: { kind: 'prompt', text: payload, sender: 'agent' } }];
  const lead = type === 'NEW_TASK' ? 'Task from' : 'From';
  return [
    {
      type: 'item',
      item: { kind: 'agent-message', text: `${lead} \`${text(message.author) ?? 'an agent'}\`: ${payload}` },
    },
  ];
}
