// The threads that Codex starts for itself: one reviews an approval, and one names another thread for the IDE.

import { expected } from '../../../common/errors.js';
import type { Turn } from '../../../model/thread.js';
import { ANYTHING, tie } from '../../../model/ties.js';
import type { Header } from '../entry.js';
import { timeOfId } from '../ids.js';
import type { Directory, ThreadRef } from './directory.js';

/** The IDE starts both threads at once. */
const NAMING_WINDOW_MS = 120_000;
const TELLING_LENGTH = 200;

function firstPromptOf({ files: [file] }: ThreadRef, { reader }: Directory): string {
  try {
    for (const { entries } of file ? reader.records(file) : [])
      for (const entry of entries) if (entry.type === 'prompt' && !entry.injected) return entry.prompt.text;
  } catch (error) {
    expected(error);
  }
  return '';
}

/** A namer records no link to the thread that it names, but it quotes that thread's prompt. */
function namedBy(namer: ThreadRef, directory: Directory): string | undefined {
  const request = firstPromptOf(namer, directory);
  const distance = ({ id }: ThreadRef): number => Math.abs((timeOfId(id) ?? 0) - (timeOfId(namer.id) ?? Number.NaN));
  const isQuoted = (ref: ThreadRef): boolean => {
    const start = firstPromptOf(ref, directory).trim().slice(0, TELLING_LENGTH);
    return start !== '' && request.includes(start) && directory.header(ref)?.role === 'main';
  };
  const near = [...directory.threads.values()].filter((ref) => distance(ref) <= NAMING_WINDOW_MS);
  return near.sort((a, b) => distance(a) - distance(b)).find(isQuoted)?.id;
}

/** The thread that a helper serves. */
export function servedBy(ref: ThreadRef, header: Header | undefined, directory: Directory): string | undefined {
  if (header?.role !== 'internal') return undefined;
  return header.parentId ?? (header.fromExec ? namedBy(ref, directory) : undefined);
}

/** A reviewer's prompt retells every kind of step, and a helper's answer is made from its prompt. */
export function tieRetellings(turns: Turn<string>[], { fromExec }: Header): void {
  for (const { items } of turns) {
    const prompts = items.filter(({ kind }) => kind === 'prompt');
    for (const prompt of prompts) tie(prompt, { input: fromExec ? [] : [...ANYTHING, 'replies', 'mcp'] });
    for (const item of items)
      if (item.kind === 'reply' || item.kind === 'reasoning')
        tie(item, { quotes: prompts.map((of) => ({ by: item.kind, of, role: 'prompt' })) });
  }
}
