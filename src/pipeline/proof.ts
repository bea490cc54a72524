// What `redact` gives: the replays, their suspects and the final check.

import { present } from '../common/lists.js';
import type { Scanned } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import type { Replay } from '../model/replay.js';
import type { Thread, Turn } from '../model/thread.js';
import { liesIn } from '../model/walk.js';
import type { Chosen } from '../policy/choices.js';
import type { Policy } from '../policy/policy.js';
import { FinalCheck } from '../redact/final-check.js';
import { Labels } from '../redact/labels.js';
import type { Observer, Shown } from '../redact/mask.js';
import { mask } from '../redact/mask.js';
import type { Finder } from '../redact/masks.js';
import type { Selection } from '../redact/select.js';
import { select } from '../redact/select.js';
import type { Suspect } from '../review/suspects/index.js';
import { agentOf } from '../sources/index.js';
import type { ScannedThreads } from './open.js';

/** One of a proof's threads. */
export interface Redacted extends Chosen {
  /** Its texts that stay. */
  texts: Shown[];
  /** With the author's title and notes. */
  scanned: Thread<Scanned>;
  replay: Replay;
}

export class Proof {
  readonly threads: Redacted[];
  /** Every text that stays. */
  readonly texts: Shown[];
  /** It knows the masked values, which a replay must not hold. */
  readonly check: FinalCheck;
  /** The user's rules that matched. */
  readonly used: Set<string>;
  /** One value has one label in all the threads. */
  private readonly labels: Labels;
  /** They find the lines that repeat what any of the threads lost. */
  private readonly echoes: Finder[];

  constructor(
    readonly read: ScannedThreads,
    chosen: Chosen[],
    private readonly keepsKeys: boolean,
  ) {
    const { scan, masks } = read;
    // Before anything is masked, since an author can paste a secret too.
    const authored = chosen.map((each, index) => ({ ...each, scanned: this.authored(each, index) }));

    this.used = new Set(scan.scanner.used);
    this.labels = new Labels(scan.login);
    const selections = authored.map(({ scanned, applied }) => this.selected(scanned, applied.policy));
    this.echoes = present(selections.map(({ echoes }) => echoes));
    this.threads = authored.map((each, index) => {
      const texts: Shown[] = [];
      const collect: Observer = (shown) => shown.text === '' || texts.push(shown);
      return {
        ...each,
        texts,
        replay: this.masked(selections[index] as Selection, each.applied.policy, this.echoes, collect),
      };
    });
    this.texts = this.threads.flatMap(({ texts }) => texts);
    const policies = chosen.map(({ applied }) => applied.policy);
    const { policy } = this.first.applied;
    this.check = new FinalCheck(scan.scanner, [...masks.of(policy.mask), ...this.echoes], {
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
    const project = { cwd: this.first.thread.thread.cwd, remote: this.read.materials[0]?.remote };
    return likelySuspects(
      this.texts,
      project,
      this.threads.flatMap(({ applied }) => applied.policy.keep),
    );
  }

  /** For the editor: these turns with what the author left out of them, under this proof's labels. */
  withLeftOut({ scanned, applied }: Redacted, turns: Turn<Scanned>[], observer: Observer): Replay {
    const policy = { ...applied.policy, leftOut: new Set<string>() };
    const echoes = this.echoes.map(
      (each): Finder => ({
        find: (value, place = {}) => (liesIn(place, applied.policy.leftOut) ? [] : each.find(value)),
      }),
    );
    return this.masked(this.selected({ ...scanned, turns }, policy), policy, echoes, observer);
  }

  private selected(thread: Thread<Scanned>, policy: Policy): Selection {
    return select(thread, policy, this.read.masks.of(policy.mask), {
      complete: this.read.scan.complete,
      used: this.used,
      agent: agentOf(thread.thread.agent).name,
    });
  }

  private masked(selection: Selection, policy: Policy, echoes: Finder[], observer: Observer): Replay {
    const { labels, used } = this;
    const masks = [...this.read.masks.of(policy.mask), ...echoes];
    return mask(selection, { policy, masks, labels, used, observer, keepsKeys: this.keepsKeys });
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
