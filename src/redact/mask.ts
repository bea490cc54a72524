// The last part of redaction: put a label in place of each marked stretch. What comes out is a replay.

import { uncoloured } from '../common/colour.js';
import { tally } from '../common/lists.js';
import type { Scanned, Span } from '../detect/span.js';
import { hashedId, shortId, titleLine } from '../model/naming.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Thread } from '../model/thread.js';
import { callsOf, familyOf } from '../model/traverse.js';
import { type Place, type Role, Walk } from '../model/walk.js';
import type { Policy } from '../policy/policy.js';
import { clean } from './clean.js';
import type { Kept } from './kept.js';
import { isRemoved } from './kept.js';
import type { Labels, Replaced } from './labels.js';
import type { Finder } from './masks.js';
import { withoutMargins } from './output-hold.js';
import type { Selection } from './select.js';

/** A text of a replay, as a reader will get it. */
export interface Shown {
  text: string;
  replaced: Replaced[];
  role: Role;
  place: Place<unknown>;
  /** Before it was masked. */
  source: Scanned;
}

/** Hears of every text that stays, for `review` and the editor. */
export type Observer = (shown: Shown) => void;

export interface MaskOptions {
  policy: Policy;
  masks: Finder[];
  labels: Labels;
  /** Hears which of the user's rules matched. */
  used: Set<string>;
  observer?: Observer;
  /** For the editor. No export has them. */
  keepsKeys?: boolean;
}

const TRACE_KINDS: Partial<Record<Role, string>> = { id: 'thread-id', branch: 'branch', commit: 'commit' };

/** A test for the findings that the author chose to keep. A mask of the user's is never one. */
export function keptBy({ keep }: Policy): (span: Span) => boolean {
  const values = new Set(keep.map((value) => value.toLowerCase()));
  return ({ group, value }) =>
    values.size > 0 && (group === 'secret' || group === 'identity') && values.has(value.toLowerCase());
}

function startOf({ thread, turns }: Thread<Kept>): number {
  return turns.reduce(
    (first, { startedAt = first }) => Math.min(first, startedAt),
    thread.createdAt ?? Number.MAX_SAFE_INTEGER,
  );
}

/** Texts are shortened only now, so that no cut can split a value. */
function shorten(thread: Thread<Clean>): void {
  const { thread: info } = thread;
  info.title = clean(titleLine(uncoloured(info.title)));
  for (const call of familyOf(thread).flatMap(({ turns }) => callsOf(turns))) {
    if (!call.cutBytes) continue;
    const { text, cutBytes } = withoutMargins({ text: call.output ?? '', cutBytes: call.cutBytes });
    Object.assign(call, { output: clean(text), cutBytes });
  }
}

export function mask({ thread, counts }: Selection, options: MaskOptions): Replay {
  const { policy, masks, labels, used, observer, keepsKeys } = options;
  const { hidesTraces } = PRESET_ROWS[policy.preset];
  const masked = new Map<string, number>();
  const isKept = keptBy(policy);
  const relativeTimes = hidesTraces && !policy.report;
  const origin = relativeTimes ? startOf(thread) : 0;
  let pathsRewritten = 0;

  function text(value: Kept, role: Role, place: Place<Kept>): Clean {
    if (isRemoved(value)) return clean(value.marker);
    const trace = hidesTraces && value.text !== '' && !policy.keep.includes(value.text) ? TRACE_KINDS[role] : undefined;
    if (trace) {
      const { label, kind } = labels.of({ kind: trace, value: value.text, group: 'identity' });
      tally(masked, kind);
      return clean(label);
    }
    const spans = value.spans.filter((span) => !isKept(span)).concat(...masks.map((each) => each.find(value, place)));
    const result = labels.replace(value.text, spans, role === 'patch');
    // A rule whose match lies inside a longer one has matched all the same.
    for (const { rule } of spans) used.add(rule);
    for (const { span } of result.replaced) {
      // An extract repeats its command, and every call its folder, which is no news.
      const isRepeat = role === 'path' && span.rule === 'project' && place.turn !== undefined;
      if (place.isExtract) continue;
      if (span.group === 'path') pathsRewritten += Number(!isRepeat);
      else if (span.group !== 'strip') tally(masked, span.kind);
    }
    observer?.({ text: result.text, replaced: result.replaced, role, place, source: value });
    return clean(result.text);
  }

  const image = (data: Kept | undefined): Clean | undefined =>
    data && !isRemoved(data) ? clean(data.text) : undefined;
  const redacted = new Walk({ text, image, isRemoved, keepsKeys, time: (at) => Math.max(0, at - origin) }).thread(
    thread,
  );
  shorten(redacted);
  if (relativeTimes) for (const { thread: info } of familyOf(redacted)) info.createdAt = info.updatedAt = undefined;
  const id = isRemoved(thread.thread.id) ? '' : thread.thread.id.text;
  return {
    format: 1,
    // File names use it, so where the id is masked it must not give the id away.
    shortId: clean(relativeTimes || !/^[0-9a-f-]+$/.test(id) ? hashedId(id) : shortId(id)),
    ...redacted,
    redaction: {
      preset: policy.preset,
      pathsRewritten,
      ...counts,
      relativeTimes,
      masked: [...masked].map(([kind, count]) => ({ kind: clean(kind), count })).sort((a, b) => b.count - a.count),
    },
  };
}
