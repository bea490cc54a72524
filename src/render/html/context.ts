import type { Replay } from '../../model/replay.js';
import { Bodies } from './bodies.js';
import { ChangedFiles } from './files.js';
import { Prose } from './prose.js';
import { PageText } from './text.js';

/** What the parts of one page share while it is drawn. */
export class Page {
  readonly text: PageText;
  readonly prose: Prose;
  readonly bodies = new Bodies();
  readonly files: ChangedFiles;
  readonly root: string | undefined;
  /** Of the top thread, also inside a sub-agent. */
  turn = { number: 0, isUndone: false, steps: 0 };

  constructor(readonly replay: Replay) {
    this.text = new PageText(replay);
    this.prose = new Prose(this.text);
    this.root = replay.thread.cwd;
    this.files = new ChangedFiles(this.root);
  }

  nextStepId(): string {
    return `step-${this.turn.number}-${++this.turn.steps}`;
  }
}
