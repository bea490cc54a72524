// Searches what is about to be written for the values that were masked. It catches faults in the plumbing, and
// formatting that joins the parts of a value. Only the thread's own texts are searched, so the words of the page
// around them can never be taken for a leak.

import { type Span, scanned } from '../detect/span.js';
import { OWN_WORDS } from '../model/markers.js';
import type { Clean, Replay } from '../model/replay.js';
import { looking, type Place, type Role } from '../model/walk.js';
import type { Policy } from '../policy/policy.js';
import { keptBy } from './mask.js';
import type { Finder } from './masks.js';
import type { Scanner } from './scanner.js';

export interface Remnant {
  kind: string;
  role: Role;
  place: Place<Clean>;
}

/** Names and folders repeat on every call. */
const SHORT_TEXT = 40;

export class FinalCheck {
  private readonly isKept: (span: Span) => boolean;

  constructor(
    private readonly scanner: Scanner,
    private readonly masks: Finder[],
    private readonly policy: Policy,
  ) {
    this.isKept = keptBy(policy);
  }

  /** The kind of a masked value that stands in the text, if one does. */
  kindIn(text: string): string | undefined {
    // Most texts hold none, and need no second look.
    if (!this.firstIn(text)) return undefined;
    const ownWords = this.policy.paths.reduce((rest, { to }) => rest.replaceAll(to, '\0a\0'), text);
    return this.firstIn(ownWords.replace(OWN_WORDS, '\0a\0'))?.kind;
  }

  /** `readings` gives a text as a reader will see it, where the format changes it. */
  findIn(replay: Replay, readings: (text: string) => (string | undefined)[]): Remnant | undefined {
    let remnant: Remnant | undefined;
    const checked = new Set<string>();
    looking<Clean>((text, role, place) => {
      if (remnant || (text.length < SHORT_TEXT && checked.size === checked.add(text).size)) return;
      const isVerbatim = role === 'output' || role === 'command' || role === 'patch';
      for (const reading of [text, ...(isVerbatim ? [] : readings(text))]) {
        const kind = reading && this.kindIn(reading);
        if (kind) remnant = { kind, role, place };
      }
    }).thread(replay);
    return remnant;
  }

  private firstIn(text: string): Span | undefined {
    const spans = this.scanner.findKnown(text).concat(...this.masks.map((each) => each.find(scanned(text))));
    // A shortened line can end in the start of a longer word.
    return spans.find((span) => text[span.end] !== '…' && !this.isKept(span));
  }
}
