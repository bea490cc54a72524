// The cells under a heading: in query results, CSV, Markdown, CLI tables and SQL inserts.

import type { Scan } from './detector.js';
import { after, before, rowsFrom } from './text/lines.js';

const WIDEST_ROW = 600;
const SEPARATORS = [/[|│┃]/g, /\t/g, /,/g, /;/g, / {2,}/g];
const HEADING = /^[\s"'`*+]*(?:[\p{L}#][\p{L}\d _()./-]{0,40})?[\s"'`*]*$/u;
const RULE = /^[\s|+=:│─┼├┤┬━╇┡┩-]+$/;
const INSERT = /^[\w\s,"`[\]]{0,300}\)\s{0,20}values\s{0,20}/i;
const TUPLE = /\s{0,20},?\s{0,20}\(((?:'[^'\n]{0,400}'|\([^()\n]{0,80}\)|[^'()\n]){1,400})\)/y;

interface Cell {
  start: number;
  text: string;
}

function cellsOf(line: string, separator: RegExp): Cell[] {
  const cells: Cell[] = [];
  let start = 0;
  for (const match of [...line.matchAll(separator), { index: line.length, 0: '' }]) {
    cells.push({ start, text: line.slice(start, match.index) });
    start = match.index + match[0].length;
  }
  return cells;
}

export interface Entry {
  start: number;
  /** Without its padding and quotes. */
  value: string;
}

export interface Heading {
  name: string;
  start: number;
  /** What its cells are read for. */
  sought: string;
}

function entryOf(offset: number, { start, text }: Cell = { start: 0, text: '' }): Entry {
  const value = text.trim().replace(/^N?(["'`])(.*)\1$/, '$2');
  return { start: offset + start + text.indexOf(value), value };
}

/** Undefined when the name is no column of an insert. */
function inserted(text: string, nameEnd: number, lead: string): Entry[] | undefined {
  const values = /\binsert\s+into\b[^()]*\([^()]*$/i.test(lead)
    ? INSERT.exec(text.slice(nameEnd, nameEnd + 400))
    : null;
  if (!values) return undefined;
  const column = lead.slice(lead.lastIndexOf('(')).split(',').length - 1;
  const entries: Entry[] = [];
  TUPLE.lastIndex = nameEnd + values[0].length;
  for (let tuple = TUPLE.exec(text); tuple; tuple = TUPLE.exec(text)) {
    const inside = tuple[1] ?? '';
    const cells = cellsOf(inside, /,(?=(?:[^']*'[^']*')*[^']*$)/g);
    entries.push(entryOf(TUPLE.lastIndex - inside.length - 1, cells[column]));
  }
  return entries;
}

function listed(scan: Scan, { name, start: nameStart, sought }: Heading, lead: string, rest: string): Entry[] {
  const heading = (lead + rest).trimEnd();
  const separator = SEPARATORS.find((each) => heading.trim().search(each) >= 0);
  const headings = separator ? cellsOf(separator === SEPARATORS[4] ? heading.trim() : heading, separator) : [];
  if (!separator || heading.endsWith(',') || !headings.every((cell) => HEADING.test(cell.text))) return [];
  const indent = separator === SEPARATORS[4] ? heading.length - heading.trimStart().length : 0;
  const column = headings.findLastIndex(({ start }) => start + indent <= lead.length);
  // Any cell may look like a heading. To read on from each would take quadratic time.
  const key = `${sought} ${separator.source} ${column}`;
  scan.columnsRead ??= new Map();
  if (nameStart < (scan.columnsRead.get(key) ?? 0)) return [];
  const entries: Entry[] = [];
  for (const { start, line } of rowsFrom(scan.text, nameStart + rest.length + 1)) {
    if (RULE.test(line)) continue;
    const row = separator === SEPARATORS[4] ? line.trim() : line;
    const cells = cellsOf(row, separator);
    // A repeated heading starts a table of its own.
    if (cells.length !== headings.length || cells[column]?.text.includes(name)) break;
    entries.push(entryOf(start + line.indexOf(row), cells[column]));
    scan.columnsRead.set(key, start + line.length);
  }
  return entries;
}

/** None, if the name heads no column. */
export function cellsBelow(scan: Scan, heading: Heading): Entry[] {
  const [{ text }, { name, start }] = [scan, heading];
  const end = start + name.length;
  if (!/^["'`*\]]{0,2}(?:[\t|│┃,;)\r\n]| [ |│┃])/.test(text.slice(end, end + 4))) return [];
  const lead = before(text, start, WIDEST_ROW);
  const rest = after(text, start, WIDEST_ROW);
  if (lead.length + rest.length >= WIDEST_ROW) return [];
  return inserted(text, end, lead) ?? listed(scan, heading, lead, rest);
}
