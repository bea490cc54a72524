// Collects what redaction removed, and what it kept that a person should look at.

import { UUID } from '../common/ids.js';
import { withoutColour } from '../detect/text/view.js';
import { OWN_WORDS } from '../model/markers.js';
import type { Role } from '../model/walk.js';
import type { Shown } from '../redact/mask.js';
import { isUncommonHost } from './suspects/clues.js';

interface Sighting {
  count: number;
  /** Empty for the thread's header. */
  turns: number[];
  /** Of its first appearance, as are the surrounding words. */
  where: Role;
  context: string;
}

export interface Removed extends Sighting {
  label: string;
  kind: string;
  rule: string;
  value: string;
}

export interface Doubtful extends Sighting {
  kind: keyof typeof DOUBTS;
  value: string;
  /** The flag or rule that would remove it. */
  remedy: string;
}

const CONTEXT_LENGTH = 36;
const DOUBTS = {
  host: new RegExp(
    String.raw`(?<=://|@)[a-z0-9][a-z0-9.-]{1,200}\.[a-z]{2,20}\b|` +
      String.raw`(?<![\w./@-])(?:[a-z0-9-]{1,60}\.){1,6}(?:com|net|org|io|dev|cloud|ai)(?![\w(-]|\.\w)`,
    'g',
  ),
  address: /(?<![\w.])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}(?!\w|\.\d)/g,
  path: new RegExp(
    String.raw`(?<![\w.~/\]-])(?:~|/(?:srv|opt|mnt|media|data|Volumes|workspaces?|var/www|nfs|scratch)|[D-Z]:)` +
      String.raw`(?:[\\/][\p{L}\w@+-](?:[\p{L}\p{M}\w.@+&-]|\\ |%20|` +
      String.raw` (?=\p{Lu}[^\s\\/]{0,40}(?: \p{Lu}[^\s\\/]{0,40}){0,3}[\\/])){0,80}){1,2}`,
    'gu',
  ),
  opaque: /(?<![\w+/=-])[\w+-]{20,200}={0,2}(?![\w+/=-])/g,
};

/** What follows the @ in `logo@2x.png`. */
const SCALED_IMAGE = /^[\d.]+x\.[a-z]+$/;
const HASH_OR_UUID = new RegExp(`^(?:[0-9a-f]{40}|[0-9a-f]{64}|${UUID})$`);

function isDoubtful(kind: Doubtful['kind'], value: string): boolean {
  if (kind === 'host') return isUncommonHost(value) && !SCALED_IMAGE.test(value);
  if (kind !== 'opaque') return true;
  return !HASH_OR_UUID.test(value) && (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 4;
}

// The patterns above admit no character that a shell reads inside single quotes.
function remedyFor(kind: Doubtful['kind'], value: string): string {
  if (kind === 'path') return `"paths": [${JSON.stringify({ from: value.replace(/\\ |%20/g, ' '), to: '/folder' })}]`;
  return kind === 'address' ? '--preset publish' : `--mask '${value}'`;
}

function around(text: string, start: number, end: number): string {
  const lead = text
    .slice(Math.max(0, start - CONTEXT_LENGTH), start)
    .split('\n')
    .at(-1);
  const [rest] = text.slice(end, end + CONTEXT_LENGTH).split('\n');
  return withoutColour(`${lead}${text.slice(start, end)}${rest}`).text.trim();
}

export function review(texts: Shown[]): { removed: Removed[]; doubtful: Doubtful[] } {
  const [removed, doubtful] = [new Map<string, Removed>(), new Map<string, Doubtful>()];
  for (const { text, replaced, role: where, place } of texts) {
    const { turn } = place;
    const sight = <Entry extends Sighting>(all: Map<string, Entry>, key: string, first: () => Entry): void => {
      const entry = all.get(key) ?? first();
      all.set(key, entry);
      entry.count++;
      if (turn !== undefined && entry.turns.at(-1) !== turn) entry.turns.push(turn);
    };
    const sighting = (start: number, length: number): Sighting => ({
      count: 0,
      turns: [],
      where,
      context: around(text, start, start + length),
    });
    for (const { span, label, at } of replaced) {
      sight(removed, label, () => ({
        label,
        kind: span.kind,
        rule: span.rule,
        value: span.value,
        ...sighting(at, label.length),
      }));
    }
    if (where === 'id' || where === 'name') continue;
    for (const kind of Object.keys(DOUBTS) as Doubtful['kind'][]) {
      for (const { 0: value, index } of text.matchAll(DOUBTS[kind])) {
        if (!isDoubtful(kind, value) || value.match(OWN_WORDS)) continue;
        sight(doubtful, value, () => ({
          kind,
          value,
          remedy: remedyFor(kind, value),
          ...sighting(index, value.length),
        }));
      }
    }
  }
  return { removed: [...removed.values()], doubtful: [...doubtful.values()] };
}
