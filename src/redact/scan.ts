// The first part of redaction: settle every text, learn from all of them, and mark what is private in each.
// Its result depends on the preset, the path maps, the patterns and the allowances, and on no other choice.

import { redraws } from '../common/settle.js';
import { TextMemo } from '../common/text-memo.js';
import type { Hints } from '../detect/detector.js';
import { Paths } from '../detect/paths.js';
import { inSource, type Scanned, scanned } from '../detect/span.js';
import { asShown, isFromTerminal } from '../detect/text/shown-text.js';
import { withoutColour } from '../detect/text/view.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Thread, Turn } from '../model/thread.js';
import { type Role, Walk } from '../model/walk.js';
import type { Policy } from '../policy/policy.js';
import { circumstancesOf, hintsFor } from './hints.js';
import type { OutputHold } from './output-hold.js';
import { loginOf, ownerFacts, ownerHome, pathMaps } from './owner.js';
import type { Scanner } from './scanner.js';

export interface Material {
  thread: Thread<string>;
  /** Turns that teach values and are never shown. */
  unshown: Turn<string>[];
  remote?: string;
}

export interface Scan {
  thread: Thread<Scanned>;
  /** It knows the values, for the final check. */
  scanner: Scanner;
  /** The owner's, who is user 1. */
  login?: string;
  remote?: string;
  /** Scans a text that comes later, such as a note. What it teaches does not reach the earlier ones. */
  more(text: string): Scanned;
}

/** What was overwritten on the screen is gone from the export, but may be a secret that stands elsewhere too. */
export function settleAndLearn(stored: string, role: Role, hints: Hints, scanner: Scanner): string {
  if (isFromTerminal(role) && redraws(stored)) scanner.detect(withoutColour(stored), hints);
  return asShown(stored, role);
}

export function scanThread(
  { thread, unshown, remote }: Material,
  policy: Policy,
  scanner: Scanner,
  hold?: OutputHold,
): Scan {
  const { detects } = PRESET_ROWS[policy.preset];
  const { cwd } = thread.thread;
  const paths = new Paths(pathMaps(cwd, policy, thread), detects);
  const all: Scanned[] = [];
  // Names, folders and commands repeat, and so do the files that are read.
  const seen = new TextMemo<{ circumstances: string; result: Scanned }>();
  let lastOutput = '';

  function scan(stored: string, role: Role, hints: Hints = {}): Scanned {
    const text = settleAndLearn(stored, role, hints, scanner);
    const plain = withoutColour(text);
    const folders = scanner.allowed(paths.find(plain.text), plain.text);
    for (const span of folders) if (span.rule === 'home') scanner.learn(span);
    const found = scanner.detect(plain, hints, { text: stored, role });
    const result = scanned(text, found.concat(inSource(folders, plain)));
    all.push(result);
    return result;
  }

  function withKnown(value: Scanned): Scanned {
    const known = scanner.findKnown(value.text);
    if (known.length) value.spans = value.spans.concat(known);
    return value;
  }

  const walk = new Walk<string, Scanned>({
    keepsKeys: true,
    image: (data) => (data === undefined ? undefined : scanned(data)),
    text(value, role, place) {
      const hints = hintsFor(role, place, lastOutput);
      const circumstances = circumstancesOf(role, hints);
      const carried = role === 'output' && place.call ? hold?.spansOf(place.call) : undefined;
      const earlier = carried ? undefined : seen.get(value);
      const result = earlier?.circumstances === circumstances ? earlier.result : scan(value, role, hints);
      if (carried) result.spans = result.spans.concat(carried);
      else if (result !== earlier?.result) seen.set(value, { circumstances, result });
      if (role === 'output') lastOutput = result.text;
      return result;
    },
  });

  if (detects) for (const fact of ownerFacts(thread, remote, policy)) scanner.learn(fact);
  const marked = walk.thread(thread);
  const shown = all.length;
  for (const turn of unshown) walk.turn(turn);
  if (remote) scanner.detect(withoutColour(remote), {});
  // Only now is every value known.
  for (const each of all.slice(0, shown)) withKnown(each);
  const more = (text: string): Scanned => withKnown(scan(text, 'annotation'));
  return { thread: marked, scanner, login: loginOf(ownerHome(cwd, policy, thread)), remote, more };
}
