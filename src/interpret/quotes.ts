// Which texts repeat which others by construction, so that removing one can take its copies along.

import type { Call, Item, Prompt, Reply, Thread } from '../model/thread.js';
import type { Quote } from '../model/ties.js';
import { TIES, tie } from '../model/ties.js';
import { callsOf, childrenOf } from '../model/traverse.js';
import type { Role } from '../model/walk.js';
import { inputRole } from '../model/walk.js';

/** A relay may cut, wrap or escape what it passes on, but its first letters stay. */
const TELLING_LETTERS = 40;

const lettersOf = (text: string): string => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');
const startOf = (text: string): string => lettersOf(text.slice(0, 10 * TELLING_LETTERS)).slice(0, TELLING_LETTERS);

/** A script's source and output repeat those of its calls. */
function tieScript(script: Call<string>): void {
  const quotes = (script.calls ?? []).flatMap((of): Quote[] => [
    { by: 'command', of, role: inputRole(of) },
    { by: 'output', of, role: 'output' },
    ...(of.files ? (['command', 'output'] as const).map((by): Quote => ({ by, of, role: 'patch' })) : []),
  ]);
  tie(script, { quotes });
}

interface Message {
  item: Prompt<string> | Reply<string>;
  start: string;
}

function messagesOf({ turns }: Thread<string>): Message[] {
  const items = turns.flatMap((turn) => turn.items.filter((item) => item.kind === 'prompt' || item.kind === 'reply'));
  return items.map((item) => ({ item, start: startOf(item.text) })).filter(({ start }) => start !== '');
}

/** What a parent sends is its sub-agent's prompt, and what it hears is that one's reply. Either goes with the other. */
function tieRelay(
  relay: Item<string>,
  role: Role,
  text: string | undefined,
  kind: Message['item']['kind'],
  messages: Message[],
): void {
  const letters = lettersOf(text ?? '');
  for (const { item } of messages.filter((each) => each.item.kind === kind && letters.includes(each.start))) {
    tie(relay, { quotes: [{ by: role, of: item, role: kind }] });
    tie(item, { quotes: [{ by: kind, of: relay, role }] });
  }
}

export function tieQuotes({ turns }: Thread<string>): void {
  const calls = callsOf(turns);
  for (const call of calls) if (call.action === 'script' && call.calls) tieScript(call);
  const messages = childrenOf(turns).flatMap(messagesOf);
  if (messages.length === 0) return;
  for (const call of calls) {
    const { input, output } = call[TIES] ?? {};
    if (call.action === 'agent' || input?.includes('prompts'))
      tieRelay(call, inputRole(call), call.input, 'prompt', messages);
    if (output?.includes('replies')) tieRelay(call, 'output', call.output, 'reply', messages);
  }
  for (const item of turns.flatMap(({ items }) => items))
    if (item.kind === 'agent-message') tieRelay(item, 'reply', item.text, 'reply', messages);
}
