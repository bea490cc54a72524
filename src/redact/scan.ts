// The first part of redaction: settle every text, learn from all of them, and mark what is found in each.
// Its result depends on the preset, the path maps, the patterns and the allowances, and on no other choice.

import { redraws } from '../common/settle.js';
import { TextMemo } from '../common/text-memo.js';
import type { Hints } from '../detect/detector.js';
import { loginOf, Paths } from '../detect/paths.js';
import type { Scanned } from '../detect/span.js';
import { inSource, scanned } from '../detect/span.js';
import { asShown, isFromTerminal } from '../detect/text/shown-text.js';
import { withoutColour } from '../detect/text/view.js';
import type { Material } from '../model/material.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Thread } from '../model/thread.js';
import type { Place, Role } from '../model/walk.js';
import { Walk } from '../model/walk.js';
import type { Policy } from '../policy/policy.js';
import { circumstancesOf, hintsFor } from './hints.js';
import type { OutputHold } from './output-hold.js';
import { ownerFacts, ownerHome, pathMaps } from './owner.js';
import type { Scanner } from './scanner.js';

/** What was overwritten on the screen is gone from the export, but may be a secret that stands elsewhere too. */
export function settleAndLearn(stored: string, role: Role, hints: Hints, scanner: Scanner): string {
  if (isFromTerminal(role) && redraws(stored)) scanner.detect(withoutColour(stored), hints);
  return asShown(stored, role);
}

/** Of one or several threads. A value that is found in one is known in all. */
export class Scan {
  /** In the order of the materials. */
  readonly threads: Thread<Scanned>[];
  /** The owner's, who is user 1. */
  readonly login?: string;

  private readonly paths: Paths[];

  constructor(
    materials: Material[],
    policy: Policy,
    readonly scanner: Scanner,
    private readonly hold?: OutputHold,
  ) {
    const { detects } = PRESET_ROWS[policy.preset];
    this.login = loginOf(ownerHome(materials[0], policy));
    this.paths = materials.map((material) => new Paths(pathMaps(material, policy), PRESET_ROWS[policy.preset]));
    for (const material of detects ? materials : [])
      for (const fact of ownerFacts(material, policy)) scanner.learn(fact);
    this.threads = materials.map((material, index) => this.thread(material, this.paths[index] as Paths));
  }

  /** Scans a text that an author adds to a thread. A secret in it is then marked in every text. */
  more(text: string, thread: number): Scanned {
    return this.text(text, 'annotation', {}, this.paths[thread] as Paths);
  }

  /** Adds the places of the values that were found in any text. Only a text that stays needs this. */
  readonly complete = (value: Scanned): Scanned => {
    const { scanner } = this;
    const known = value.knowledge === scanner.knowledge ? [] : scanner.findKnown(value.text);
    if (known.length) value.spans = value.spans.concat(known);
    value.knowledge = scanner.knowledge;
    return value;
  };

  private thread({ thread, unshown, remote }: Material, paths: Paths): Thread<Scanned> {
    const marked = this.walk(paths).thread(thread);
    const learning = this.walk(paths);
    for (const turn of unshown) learning.turn(turn);
    if (remote) this.scanner.detect(withoutColour(remote), {});
    return marked;
  }

  private walk(paths: Paths): Walk<string, Scanned> {
    // Names, folders and commands repeat, and so do the files that are read.
    const seen = new TextMemo<{ circumstances: string; result: Scanned }>();
    let lastOutput = '';
    const text = (value: string, role: Role, place: Place<string>): Scanned => {
      const hints = hintsFor(role, place, lastOutput);
      const circumstances = circumstancesOf(role, hints);
      const carried = role === 'output' && place.call ? this.hold?.spansOf(place.call) : undefined;
      const earlier = carried ? undefined : seen.get(value);
      const result =
        earlier?.circumstances === circumstances ? earlier.result : this.text(value, role, hints ?? {}, paths);

      if (carried) result.spans = result.spans.concat(carried);
      else if (result !== earlier?.result) seen.set(value, { circumstances, result });
      if (role === 'output') lastOutput = result.text;
      return result;
    };
    return new Walk({ text, keepsKeys: true, image: (data) => (data === undefined ? undefined : scanned(data)) });
  }

  private text(stored: string, role: Role, hints: Hints, paths: Paths): Scanned {
    const { scanner } = this;
    const text = settleAndLearn(stored, role, hints, scanner);
    const plain = withoutColour(text);
    const folders = scanner.allowed(paths.find(plain.text), plain.text);
    for (const span of folders) if (span.rule === 'home') scanner.learn(span);
    return scanned(text, scanner.detect(plain, hints).concat(inSource(folders, plain)));
  }
}
