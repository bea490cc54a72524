// What `redact` gives: the replays, their suspects and the final check.

import type { Scanned } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import type { Replay } from '../model/replay.js';
import type { Thread } from '../model/thread.js';
import type { Chosen } from '../policy/choices.js';
import type { Policy } from '../policy/policy.js';
import { FinalCheck } from '../redact/final-check.js';
import { Labels } from '../redact/labels.js';
import type { Observer, Shown } from '../redact/mask.js';
import { mask } from '../redact/mask.js';
import { select } from '../redact/select.js';
import type { Suspect } from '../review/suspects/index.js';
import type { ScannedThreads } from './open.js';

/** One of a proof's threads. */
export interface Redacted extends Chosen {
  /** With the author's title and notes. */
  scanned: Thread<Scanned>;
  replay: Replay;
}

export class Proof {
  readonly threads: Redacted[];
  /** Every text that stays. */
  readonly texts: Shown[] = [];
  /** It knows the masked values, which a replay must not hold. */
  readonly check: FinalCheck;
  /** The user's rules that matched. */
  readonly used: Set<string>;
  /** One value has one label in all the threads. */
  private readonly labels: Labels;

  constructor(
    readonly read: ScannedThreads,
    chosen: Chosen[],
    readonly isForEditor: boolean,
  ) {
    const { scan, masks } = read;
    // Before anything is masked, since an author can paste a secret too.
    const authored = chosen.map((each, index) => ({ ...each, scanned: this.authored(each, index) }));
    const collect: Observer = (shown) => shown.text === '' || this.texts.push(shown);
    this.used = new Set(scan.scanner.used);
    this.labels = new Labels(scan.login);
    this.threads = authored.map((each) => ({
      ...each,
      replay: this.replayOf(each.scanned, each.applied.policy, collect),
    }));
    const policies = chosen.map(({ applied }) => applied.policy);
    const { policy } = this.first.applied;
    this.check = new FinalCheck(scan.scanner, masks.of(policy.mask), {
      ...policy,
      keep: policies.flatMap(({ keep }) => keep),
    });
  }

  /** The only one, unless the reading holds several. */
  get first(): Redacted {
    return this.threads[0] as Redacted;
  }

  get replay(): Replay {
    return this.first.replay;
  }

  /** Names that may be private, the likeliest first, without their counts. */
  async suspects(): Promise<Suspect[]> {
    const { likelySuspects } = await import('../review/suspects/index.js');
    const { thread, applied } = this.first;
    return likelySuspects(
      this.texts,
      { cwd: thread.thread.cwd, remote: this.read.materials[0]?.remote },
      applied.policy.keep,
    );
  }

  /** Selects and masks, with this proof's labels. */
  replayOf(thread: Thread<Scanned>, policy: Policy, observer: Observer): Replay {
    const { labels, used } = this;
    const masks = this.read.masks.of(policy.mask);
    return mask(select(thread, policy, used), { policy, masks, labels, used, observer, keepsKeys: this.isForEditor });
  }

  private authored({ applied: { title, notes } }: Chosen, index: number): Thread<Scanned> {
    const { scan } = this.read;
    const thread = scan.threads[index] as Thread<Scanned>;
    const more = (text: string): Scanned => scan.more(text, index);
    return {
      ...thread,
      thread: title === undefined ? thread.thread : { ...thread.thread, title: more(title), titleSource: 'author' },
      turns: thread.turns.map((turn) => ({ ...turn, annotations: notes.get(keyOf(turn))?.map(more) })),
    };
  }
}
