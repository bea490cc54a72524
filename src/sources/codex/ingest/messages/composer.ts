// The rich composer of Desktop and the IDE stores typed text as Markdown. No field says so; only hints do.

import { replaceInProse } from '../../../../common/code-spans.js';
import type { Header, StoredRecord } from '../../entry.js';

type Writer = Pick<Header, 'client' | 'codexVersion' | 'createdAt'>;

const RICH_CLIENT = /desktop|vscode|codex.app/i;
const FIRST_SEEN = Date.UTC(2026, 7);
const FIRST_MINOR_VERSION = 145;
const EDGE_SPACE = /^&#x20;|&#x20;$/m;
const ESCAPE = /\\([_*[\]#<>~|&`\\])|(?<=^|^\d{1,9})\\([-+.)=])|\\$(?=\n)|&#x(20|9|A0);/gm;
const LINK = /\]\([^\n]{0,1000}?\)|https?:\/\/\S+/g;

function hasComposer({ codexVersion, createdAt = 0 }: Writer, at: number | undefined): boolean {
  const [major = 0, minor = 0] = (codexVersion ?? '').split('.').map(Number);
  // The version is that of the release which began the thread, and a later one may have gone on with it.
  const wasResumed = createdAt < FIRST_SEEN;
  return (at ?? createdAt) >= FIRST_SEEN && (wasResumed || major > 0 || minor >= FIRST_MINOR_VERSION);
}

/** The composer escapes every underscore, so a bare one inside a word proves that it was not at work. */
function hasBareUnderscore(stored: string): boolean {
  const prose = stored.replace(LINK, '');
  return replaceInProse(prose, /(?<=[a-z\d])_(?=[a-z\d])/gi, () => '') !== prose;
}

export function asTyped(stored: string, writer: Writer, at?: number): string {
  if (!RICH_CLIENT.test(writer.client ?? '')) return stored;
  if (!EDGE_SPACE.test(stored) && (!hasComposer(writer, at) || hasBareUnderscore(stored))) return stored;
  return replaceInProse(stored, ESCAPE, ([, mark, listMark, space]) =>
    space ? String.fromCharCode(Number.parseInt(space, 16)) : (mark ?? listMark ?? ''),
  );
}

export function* withPromptsAsTyped(records: Iterable<StoredRecord>): Generator<StoredRecord> {
  let writer: Writer | undefined;
  for (const record of records) {
    for (const entry of record.entries) {
      if (entry.type === 'header') writer ??= entry.header;
      else if (entry.type === 'prompt' && writer && !entry.injected && !entry.prompt.sender)
        entry.prompt.text = asTyped(entry.prompt.text, writer, record.at);
    }
    yield record;
  }
}
