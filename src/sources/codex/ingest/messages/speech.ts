// Voice: what was said, as the voice session stored it and as its hand-off to the agent repeats it.

import { type Json, object, text } from '../../../storage/json.js';
import type { EntryOf } from '../../entry.js';
import { between } from './elements.js';

type Speech = EntryOf<'speech'>;

const speech = (role: unknown, said: string | undefined, handedOver?: true): Speech[] =>
  said?.trim() ? [{ type: 'speech', byUser: role === 'user', text: said.trim(), handedOver }] : [];

export function decodeRealtimeItem(item: Json): Speech[] {
  const transcript = item.type === 'frame' ? object(object(item.channels).voice_transcript) : item;
  return speech(transcript.role, text(transcript.text));
}

export function decodeHandOff(whole: string): Speech[] {
  const lines = between(whole, 'transcript_delta')?.split(/^[ \t]*(?=(?:user|assistant): )/m) ?? [];
  const heard = lines.flatMap((line) => {
    const [, role = 'user', said] = /^(?:(user|assistant): )?([\s\S]*)/.exec(line) ?? [];
    return speech(role, said, true);
  });
  // At the end of a session the input is Codex's own text.
  const isLast = between(whole, 'source') === 'transcript_tail_flush';
  return [...heard, ...(isLast ? [] : speech('user', between(whole, 'input'), true))];
}
