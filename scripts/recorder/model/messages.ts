// What the scripted model can say.

import type { Phase } from '../truth.js';
import { ciphertext, newId } from './ids.js';
import type { Action, OutputItem } from './step.js';

export const messageItem = (text: string, phase?: Phase): OutputItem => ({
  type: 'message',
  id: newId('msg'),
  role: 'assistant',
  status: 'completed',
  phase,
  content: [{ type: 'output_text', text, annotations: [] }],
});

const message = (text: string, phase: Phase): Action => ({
  emit: () => [{ item: messageItem(text, phase), facts: [{ type: 'assistant', phase, text }] }],
});

export const say = (text: string): Action => message(text, 'commentary');
export const answer = (text: string): Action => message(text, 'final_answer');

export function think(...parts: string[]): Action {
  const summary = parts.map((text) => ({ type: 'summary_text', text }));
  return {
    emit: () => [
      {
        item: { type: 'reasoning', id: newId('rs'), summary, encrypted_content: ciphertext() },
        facts: parts.map((text) => ({ type: 'reasoning', text })),
      },
    ],
  };
}

/** The reply to a compaction request. */
export const summary = (text: string): Action => ({
  isSummary: true,
  emit: ({ isRemoteCompaction }) => [
    {
      item: isRemoteCompaction
        ? { type: 'compaction', id: newId('cmp'), encrypted_content: ciphertext() }
        : messageItem(text),
      facts: [{ type: 'compaction' }],
    },
  ],
});
