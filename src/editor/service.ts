// What the editor does for each request.

import { present } from '../common/lists.js';
import { byteSize, plural } from '../common/wording.js';
import type { Format } from '../model/formats.js';
import { cutPhrase } from '../model/receipt.js';
import type { Exported } from '../pipeline/job.js';
import { editorPage } from '../pipeline/pages.js';
import type { Receipt } from '../pipeline/receipt.js';
import { addUserMask } from '../policy/rules/add.js';

import type { State } from './protocol.js';
import type { Service } from './server.js';
import type { Session } from './session.js';

/** The command line's own export. */
export interface Exporter {
  formats: readonly Format[];
  make(format: Format): Promise<Exported>;
  /** Of one turn of one of the session's threads. */
  quote(thread: number, turn: number): Promise<Exported>;
  /** `remark` is on the thread's other files in that folder. */
  write(exported: Exported, format: Format): Promise<{ file: string; remark: string }>;
}

/** A replay brings the rest of its policy in its own head, where this part has no effect. */
const NO_FRAMING = "frame-ancestors 'none'";

/** The part of the receipt that the editor's page does not show by itself. */
function warningOf({ warning, edits, cut }: Receipt): string {
  return present([
    edits?.newTurns && `It includes ${plural(edits.newTurns, 'turn')} added since you last finished editing.`,
    cut.count && `${cutPhrase(cut)}.`,
    warning,
  ]).join(' ');
}

export function serviceOf(session: Session, exporter: Exporter): Service {
  let written: { file: string; version: string } | undefined;

  /** So that nobody leaves with a file from before the last change, or with none. */
  async function exportStatus(): Promise<string> {
    if (!written) return 'No file was exported. The next export of this thread applies your edits.';
    return written.version === (await session.version())
      ? `Your replay is ${written.file}.`
      : `${written.file} is from before the last changes. Export the thread again to bring them in.`;
  }

  async function maskInAllThreads(text: string): Promise<void> {
    await addUserMask(text, (await session.preview()).edits.mask.find((mask) => mask.text === text)?.with);
    session.forget();
  }

  const stateAfter = (work: Promise<void>): Promise<State> => work.then(() => session.state());
  return {
    hasNews: () => session.catchUp(),
    pages: new Map([
      ['', async () => editorPage(exporter.formats)],
      ['preview', async () => ({ pieces: (await exporter.make('html')).pieces, policy: NO_FRAMING })],
    ]),
    calls: {
      state: () => session.state(),
      change: (change) => stateAfter(session.change(change)),
      show: ({ part }) => stateAfter(session.show(part)),
      undo: () => stateAfter(session.travel('undo')),
      redo: () => stateAfter(session.travel('redo')),
      'mask-in-all-threads': ({ text }) => stateAfter(maskInAllThreads(text)),
      turn: async ({ key }) => (await session.preview()).turn(key),
      async bodies({ key, numbers }) {
        const preview = await session.preview();
        return numbers.map((number) => preview.body(key, number));
      },
      find: async ({ text }) => (await session.preview()).find(text),
      reveal: async ({ label }) => (await session.preview()).reveal(label),
      quote: async ({ turn }) => ({ html: (await exporter.quote(session.shown, turn)).pieces.join('') }),
      async export(request) {
        const format = request.format as Format;
        const exported = await exporter.make(format);
        const { receipt } = exported;
        const { file, remark } = await exporter.write(exported, format);
        written = { file, version: await session.version() };
        await session.markSeen();
        return { file, size: byteSize(receipt.bytes), warning: present([warningOf(receipt), remark]).join(' ') };
      },
      done: () => session.markSeen().then(async () => ({ status: await exportStatus() })),
    },
  };
}
