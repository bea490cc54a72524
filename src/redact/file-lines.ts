// Finds the lines of some files inside the output of a search or a diff.

import type { Span } from '../detect/span.js';
import { type Row, rowsFrom } from '../detect/text/lines.js';
import { withoutColour } from '../detect/text/view.js';
import { AGENT_CUT, strippedMarker } from '../model/markers.js';

const DIFF_HEADING = /^diff --git "?a\/(.+?)"? "?b\/(.+?)"?$|^(?:\+\+\+|---) "?(?:[ab]\/)?([^\t"]+)/;
const DIFF_DETAIL = /^(?:index|new|deleted|old|similarity|rename) /;
const DIFF_BODY = /^(?:[-+ \\]|@@|$)/;
/** `head` and `tail` write this above each file. */
const FILE_HEADING = /^==> (.+) <==$/;
/** Select-String indents a line, and marks the hit. */
const hitForm = (path: string, end: string): RegExp =>
  new RegExp(String.raw`^[> ]{0,2}((?:[A-Za-z]:)?[^\s:]${path})(?:${end})`);
/** `path:12:text` or `path:text`, and with dashes for context. A name can hold dashes too, so each reading is tried. */
const HITS = [
  hitForm('[^:]{0,400}?', String.raw`:\d+[:-]|-\d+-|:`),
  hitForm(String.raw`[^:]{0,400}?\.[A-Za-z]\w{0,11}`, String.raw`[:-]\d+[:-]|[:-]`),
  hitForm(String.raw`[^:\s]{0,400}`, String.raw`:\d+[:-]|:`),
  // `git grep` puts a revision first.
  /^[^:\s]{1,200}:([^:\s]{1,400}?\.[A-Za-z]\w{0,11}|[^:\s]{1,400})(?:[:-]\d+[:-]|[:-])/,
  // `rg --json`
  /^\{"type":"(?:match|context)","data":\{"path":\{"text":"([^"]{1,400})"\},/,
];
/** Under a heading, a hit has only its number. */
const NUMBERED = /^\d+[:-]/;
const HITS_HEADING = /^(?:[A-Za-z]:)?[^:]{1,400}$/;

type Block = 'diff' | 'hits' | 'file';

/** Whether a line goes on with a block of a hidden file. After a cut, it may still be that file. */
const CONTINUES: Record<Block, (line: string) => boolean> = {
  diff: (line) => DIFF_BODY.test(line) || AGENT_CUT.test(line),
  hits: (line) => NUMBERED.test(line) || line === '--' || AGENT_CUT.test(line),
  file: () => true,
};

class HiddenLines {
  readonly ranges: [start: number, end: number][] = [];
  private under?: Block;
  /** The line before, if it stayed whole. */
  private previous?: Row;

  constructor(private readonly hides: (path: string | undefined) => boolean) {}

  read(row: Row): void {
    const { line } = row;
    const previous = this.previous;
    this.previous = undefined;
    if (this.opensBlock(line) || (this.under === 'diff' && DIFF_DETAIL.test(line))) return;
    if (!this.under && NUMBERED.test(line) && this.hides(HITS_HEADING.exec(previous?.line ?? '')?.[0]))
      this.under = 'hits';
    if (this.under && CONTINUES[this.under](line)) this.hide(row, 0);
    else this.readHit(row, previous);
  }

  private opensBlock(line: string): boolean {
    const [diff, file] = [DIFF_HEADING.exec(line), FILE_HEADING.exec(line)];
    // Inside a hidden block, a line of the file can look like a diff's heading.
    const opensDiff = diff && this.under !== 'file' && (this.under !== 'diff' || line.startsWith('diff'));
    if (opensDiff) this.under = diff.slice(1).some(this.hides) ? 'diff' : undefined;
    else if (file) this.under = this.hides(file[1]) ? 'file' : undefined;
    return Boolean(opensDiff || file);
  }

  private readHit(row: Row, previous: Row | undefined): void {
    this.under = undefined;
    const hit = HITS.map((form) => form.exec(row.line)).find((reading) => this.hides(reading?.[1]));
    if (!hit) {
      this.previous = row;
      return;
    }
    // What follows a cut has lost its file's name, and most likely belongs with the next hit.
    const cut = previous && AGENT_CUT.exec(previous.line);
    if (cut) this.hide(previous, cut.index + cut[0].length);
    this.hide(row, hit[0].length);
  }

  private hide({ start, line }: Row, from: number): void {
    const last = this.ranges.at(-1);
    if (last?.[1] === start + from - 1) last[1] = start + line.length;
    else if (from < line.length) this.ranges.push([start + from, start + line.length]);
  }
}

/** Each span covers what follows the file's name, so the output still says where it matched. */
export function linesOfFiles(output: string, isHidden: (path: string) => boolean): Span[] {
  const view = withoutColour(output);
  const verdicts = new Map<string, boolean>();
  const lines = new HiddenLines(
    (path) => path !== undefined && (verdicts.get(path) ?? verdicts.set(path, isHidden(path)).get(path) === true),
  );
  for (const row of rowsFrom(view.text, 0)) lines.read(row);
  return lines.ranges.map(([start, end]) => ({
    start: view.source(start),
    end: view.source(end, true),
    kind: 'lines',
    rule: 'strip',
    group: 'strip',
    value: '',
    replacement: strippedMarker('lines'),
  }));
}
