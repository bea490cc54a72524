// A transcript's records as nodes, with its titles and the prompts that only its queue holds.

import { words } from '../../common/lists.js';
import type { Damage } from '../damage.js';
import { type Json, number, object, text, time } from '../storage/json.js';
import type { Entry, Node } from './entry.js';
import { assistantEntries, senderOf, spokenEntries, textOf, userEntries } from './messages.js';
import { entriesInText } from './typed.js';

const BOOKKEEPING = new Set(
  words(`fork-context-ref
  progress pr-link last-prompt mode permission-mode agent-name agent-color agent-setting bridge-session frame-link tag
  file-history-snapshot file-history-delta attribution-snapshot worktree-state content-replacement
  api-request api-request-blob api-request-route api-request-shape atis-latch call-started cost-state tools-used`),
);

function systemEntries({ subtype, content, durationMs }: Json): Entry[] {
  const ms = number(durationMs);
  if (subtype === 'compact_boundary') return [{ type: 'compaction' }];
  if (subtype === 'turn_duration' && ms !== undefined) return [{ type: 'duration', ms }];
  if (subtype === 'local_command') return entriesInText(text(content) ?? '').filter(({ type }) => type !== 'prompt');
  return subtype === 'away_summary' && text(content)
    ? [{ type: 'context', source: 'other', text: String(content) }]
    : [];
}

function attachmentEntries(attachment: Json, keepsImages: boolean): Entry[] {
  const { type, prompt, commandMode = 'prompt', isMeta, content } = attachment;
  if (type !== 'queued_command')
    return text(content)
      ? [{ type: 'context', source: String(type).startsWith('hook') ? 'hook' : 'other', text: String(content) }]
      : [];
  const isPersons = commandMode === 'prompt' && !isMeta && !senderOf(attachment);
  return spokenEntries(prompt, keepsImages).map((entry) => {
    if (entry.type !== 'prompt') return entry;
    return isPersons || entry.sender
      ? { ...entry, isQueued: true }
      : { type: 'context', source: 'other', text: entry.text };
  });
}

export class Transcript {
  /** In the file's order. A copy can repeat a record. */
  readonly nodes = new Map<string, Node>();
  /** Titles by the last record that they cover, which is often in another file. */
  readonly summaries = new Map<string, string>();
  private readonly titles: { custom?: string; made?: string } = {};
  private last?: Node;
  private waiting: string[] = [];
  private readonly taken: { text: string; after: Node }[] = [];

  constructor(
    records: Iterable<[Json, number]>,
    private readonly keepsImages = false,
    private readonly damage?: Damage,
  ) {
    for (const [record, line] of records) this.add(record, line);
    this.placeQueued();
  }

  get name(): string | undefined {
    return this.titles.custom ?? this.titles.made;
  }

  private add(record: Json, line: number): void {
    const entries = this.entriesOf(record, line);
    const id = text(record.uuid);
    if (!id || this.nodes.has(id)) return;
    const branch = text(record.gitBranch);
    const node: Node = {
      id,
      parentId: text(record.parentUuid) ?? text(record.logicalParentUuid),
      isMessage: record.type === 'user' || record.type === 'assistant',
      isSidechain: record.isSidechain === true,
      sessionId: text(object(record.forkedFrom).sessionId) ?? text(record.sessionId),
      at: time(record.timestamp),
      cwd: text(record.cwd),
      branch: branch === 'HEAD' ? undefined : branch,
      version: text(record.version),
      client: text(record.entrypoint),
      entries,
    };
    this.nodes.set(id, node);
    if (node.isMessage && !node.isSidechain) this.last = node;
  }

  private entriesOf(record: Json, line: number): Entry[] {
    const type = text(record.type) ?? 'untyped';
    if (type === 'user') return userEntries(record, this.keepsImages);
    if (type === 'assistant') return assistantEntries(record);
    if (type === 'system') return systemEntries(record);
    if (type === 'attachment') return attachmentEntries(object(record.attachment), this.keepsImages);
    if (type === 'queue-operation') this.queue(record);
    else if (type === 'custom-title') this.titles.custom = text(record.customTitle);
    else if (type === 'ai-title') this.titles.made = text(record.aiTitle);
    else if (type === 'summary') this.summaries.set(String(record.leafUuid), text(record.summary) ?? '');
    else if (!BOOKKEEPING.has(type)) this.damage?.addUnknown(line, /^[\w-]{1,40}$/.test(type) ? type : 'other types');
    return [];
  }

  /** `remove` hands a prompt to the running turn. `popAll` gives the prompts back to the person, unsent. */
  private queue({ operation, content }: Json): void {
    if (operation === 'enqueue') this.waiting.push(textOf(content));
    else if (operation === 'popAll') this.waiting = [];
    else {
      const [first = ''] = this.waiting.splice(Math.max(0, this.waiting.indexOf(textOf(content))), 1);
      // The client keeps a slash command to itself.
      if (operation === 'remove' && this.last && !first.startsWith('/'))
        this.taken.push({ text: first, after: this.last });
    }
  }

  private placeQueued(): void {
    const all = this.taken.length ? [...this.nodes.values()].flatMap(({ entries }) => entries) : [];
    const known = all.flatMap((entry) => (entry.type === 'prompt' || entry.type === 'context' ? entry.text : []));
    for (const { text: queued, after } of this.taken)
      for (const entry of entriesInText(queued))
        if (
          entry.type === 'notification' ||
          (entry.type === 'prompt' && !known.some((each) => each.includes(entry.text)))
        )
          after.entries.push(entry.type === 'prompt' ? { ...entry, isQueued: true } : entry);
  }
}
