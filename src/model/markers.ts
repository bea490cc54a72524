// All that threadreel writes into a thread's text in place of what it removed.

import { byteSize } from '../common/wording.js';
import { STRIP_KINDS, type StripKind } from './replay.js';
import type { Part, Strippable } from './thread.js';

/** What one of each kind is called, in markers and in rule files. */
export const STRIP_NOUNS = {
  prompts: 'prompt',
  replies: 'reply',
  reasoning: 'reasoning',
  commands: 'command',
  outputs: 'output',
  patches: 'patch',
  reads: 'read',
} as const satisfies Record<StripKind, string>;

export const kindOfNoun = (noun: string): StripKind | undefined =>
  STRIP_KINDS.find((kind) => STRIP_NOUNS[kind] === noun);

export const strippedMarker = (noun: string): string => `[${noun} stripped]`;
/** A read keeps its size, which says how much the agent saw. */
export const readMarker = (bytes: number): string => `[${byteSize(bytes)} read stripped]`;
export const labelOf = (kind: string, number: number): string => `[${kind}-${number}]`;
/** The author's own words in place of a text. */
export const replacementOf = (words: string): string => `⟦${words}⟧`;

export const UNKNOWN_COMMAND = '[a command that the script put together]';
export const plainTitle = (agent: string): string => `${agent} thread`;
export const CHILD_TITLE = 'Sub-agent';

const SIZE = String.raw`[\d.]+ [KMG]?B`;
export const STRIPPED = String.raw`\[(?:${SIZE} )?[a-z]+ stripped\]`;
const REPLACEMENT = String.raw`⟦[^⟦⟧\n]{1,200}⟧`;
export const CUT_MARKER = new RegExp(String.raw`\[… ${SIZE} cut to fit the size limit …\]`);

/** An agent's own, where it took the middle out of an output. */
export const AGENT_CUT =
  /…\d+ (?:tokens|chars) truncated…|\[\.\.\. (?:omitted \d+ of|output truncated to fit) \d+ \w+ \.\.\.\]/;

/** A pattern for every marker, with the labels whose kind `kinds` matches. */
export const markerPattern = (kinds: string): string =>
  [...(kinds ? [String.raw`\[(?:${kinds})-\d+\]`] : []), STRIPPED, REPLACEMENT, CUT_MARKER.source].join('|');

export const OWN_WORDS = new RegExp(
  String.raw`${markerPattern('[a-z][a-z0-9-]{0,40}')}|/project|/home/user-\d+|` +
    `^${plainTitle('[A-Z][a-z]+(?: Code)?')}$|^${CHILD_TITLE}$`,
  'g',
);

export const isStripped = ({ stripped }: Strippable, part: Part): boolean =>
  stripped !== undefined && (stripped.includes(part) || stripped.includes('step'));
