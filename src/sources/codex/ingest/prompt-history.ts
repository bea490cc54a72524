// history.jsonl: the prompts typed in Codex's terminal interface.

import path from 'node:path';
import { codeOf } from '../../../common/errors.js';
import { text, time } from '../../storage/json.js';
import { sideFileRows } from '../../storage/side-file.js';
import type { StoredRecord } from '../entry.js';

export const PROMPT_HISTORY = 'history.jsonl';

export function readPromptHistory(home: string): Map<string, StoredRecord[]> {
  const byThread = new Map<string, StoredRecord[]>();
  for (const row of sideFileRows(path.join(home, PROMPT_HISTORY))) {
    const [id, typed] = [text(row.session_id), text(row.text)];
    if (!id || !typed) continue;
    const records = byThread.get(id) ?? [];
    byThread.set(id, records);
    const prompt = { kind: 'prompt', text: typed } as const;
    records.push({ line: 0, offset: 0, at: time(row.ts, 1000), entries: [{ type: 'prompt', family: 'sole', prompt }] });
  }
  return byThread;
}

/** Undefined when the file cannot be read. */
export function surveyPromptHistory(home: string): { count: number; lastAt?: number } | undefined {
  try {
    const records = [...readPromptHistory(home).values()].flat();
    return { count: records.length, lastAt: records.reduce((last, { at = 0 }) => Math.max(last, at), 0) || undefined };
  } catch (error) {
    if (codeOf(error)) return undefined;
    throw error;
  }
}
