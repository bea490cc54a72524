// A file's hunks, with line numbers, syntax colour and the changed words marked.

import { diffArrays } from 'diff/lib/diff/array.js';
import type { Run } from '../../common/colour.js';
import { CUT_MARKER } from '../../model/markers.js';

type Range = [start: number, end: number];

interface Row {
  sign: '+' | '-' | ' ' | 'note';
  text: string;
  number?: number;
  changed?: Range[];
}

const HUNK = /^@@(?: -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@)?(.*)/;
const WORDS = /[\p{L}\p{N}_]+|\s+|[\s\S]/gu;
const LONGEST_COMPARED_LINE = 300;
const MOST_COMPARED_PAIRS = 60;
const MOST_EDITS = 24;
/** Lines that share less than this were rewritten, and marking nearly all of them would say nothing. */
const LEAST_SHARED = 0.5;

function rowsOf(diff: string): Row[] {
  let [oldLine, newLine] = [Number.NaN, Number.NaN];
  return diff
    .replace(/\n$/, '')
    .split(/\r?\n/)
    .flatMap((line, index): Row | [] => {
      const sign = line.charAt(0) || ' ';
      if (sign === '+' || sign === '-' || sign === ' ') {
        const number = sign === '-' ? oldLine : newLine;
        if (sign !== '+') oldLine++;
        if (sign !== '-') newLine++;
        return { sign, text: line.slice(1), number: number || undefined };
      }
      const hunk = HUNK.exec(line);
      // After a cut, nobody knows which line comes next.
      if (hunk || CUT_MARKER.test(line)) [oldLine, newLine] = [Number(hunk?.[1]), Number(hunk?.[2])];
      const text = hunk ? (hunk[3] ?? '').trim() : line;
      return text || index > 0 ? { sign: 'note', text: text || '⋯' } : [];
    });
}

function markChangedWords(removed: Row, added: Row): void {
  if (Math.max(removed.text.length, added.text.length) > LONGEST_COMPARED_LINE) return;
  const parts =
    diffArrays(removed.text.match(WORDS) ?? [], added.text.match(WORDS) ?? [], { maxEditLength: MOST_EDITS }) ?? [];
  const shared = parts
    .filter((part) => !part.added && !part.removed)
    .flatMap(({ value }) => value)
    .join('')
    .trim().length;
  if (shared < LEAST_SHARED * Math.max(removed.text.trim().length, added.text.trim().length)) return;
  for (const [row, other] of [
    [removed, 'added'],
    [added, 'removed'],
  ] as const) {
    let at = 0;
    row.changed = parts
      .filter((part) => !part[other])
      .flatMap((part): Range[] => {
        const start = at;
        at += part.value.join('').length;
        return part.added || part.removed ? [[start, at]] : [];
      });
  }
}

/** Pairs each removed line with the added line in the same place of the block that follows. */
function markChanges(rows: Row[]): void {
  const signs = rows.map(({ sign }) => sign.charAt(0)).join('');
  let pairs = 0;
  for (const { 1: removed = '', 2: added = '', index } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let line = 0; line < Math.min(removed.length, added.length) && pairs++ < MOST_COMPARED_PAIRS; line++) {
      markChangedWords(rows[index + line] as Row, rows[index + removed.length + line] as Row);
    }
  }
}

function withChanges(runs: Run[], changed: Range[]): Run[] {
  let at = 0;
  return runs.flatMap(({ style, text }) => {
    const [start, end] = [at, at + text.length];
    at = end;
    const cuts = [start, ...changed.flat().filter((edge) => edge > start && edge < end), end];
    return cuts.slice(1).map((to, index) => {
      const from = cuts[index] ?? start;
      const isChanged = changed.some((range) => from >= range[0] && from < range[1]);
      return { style: isChanged ? `${style} changed`.trim() : style, text: text.slice(from - start, to - start) };
    });
  });
}

export function diffRows(diff: string, colour: (source: string) => Run[][] | undefined): (Row & { runs: Run[] })[] {
  const rows = rowsOf(diff);
  markChanges(rows);
  const coloured = colour(rows.map((row) => (row.sign === 'note' ? '' : row.text)).join('\n'));
  return rows.map((row, index) => {
    const runs = (row.sign !== 'note' && coloured?.[index]) || [{ style: '', text: row.text }];
    return { ...row, runs: row.changed ? withChanges(runs, row.changed) : runs };
  });
}
