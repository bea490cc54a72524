// From a rollout's bytes to records. A line that cannot be read costs only itself.

import { isUtf8 } from 'node:buffer';
import { codeOf, reasonOf, ThreadreelError } from '../../../../common/errors.js';
import { LIMITS } from '../../../../common/limits.js';
import { BrokenStream, chunksOf, readEnd } from '../../../storage/bytes.js';
import { isObject, type Json, object, parseJson } from '../../../storage/json.js';
import { decodeText, type Line, splitLines } from '../../../storage/lines.js';
import type { Header, StoredRecord } from '../../entry.js';
import type { RolloutFile } from '../../stores.js';
import type { DecodeOptions } from '../messages/parts.js';
import { asksForTitle, reviewedThread } from '../messages/request.js';
import { decodeDocument } from './document.js';
import { decodeRecord } from './record.js';
import { notARollout, prettyPrinted } from './refusals.js';

const RECORD_START = '{"timestamp":"';
const MOST_RECORDS_IN_A_LINE = 16;
/** A compaction repeats the whole history from this key on, images included. */
const REPEATED_HISTORY = ',"replacement_history":';
const ENVELOPE_BYTES = 100;
const LONG_LINE_BYTES = 16 * 1024;
const HEADER_WITHIN_LINES = 5;
const ANCESTOR_WITHIN_BYTES = 1024;
/** The first line of JSON that is spread over many. */
const OPENING_BRACKET = /^\s*[{[]\s*$/;
/** JSON that begins as no record of Codex's does, even a torn one. Other encodings decode with NULs and U+FFFD. */
const FOREIGN_JSON = /^[\0\s\ufffd]*(?:\[|\{[^"])/;
/** What a clone holds in place of a file that it did not fetch. */
const LFS_POINTER = 'version https://git-lfs';

function parseLongCompaction(bytes: Buffer): unknown {
  if (bytes.length < LONG_LINE_BYTES || !bytes.subarray(0, ENVELOPE_BYTES).includes('"type":"compacted"'))
    return undefined;
  const historyAt = bytes.indexOf(REPEATED_HISTORY);
  const isWhole = /}\s*$/.test(bytes.toString('latin1', bytes.length - 4)) && !bytes.includes(RECORD_START, historyAt);
  return historyAt > 0 && isWhole ? parseJson(`${decodeText(bytes.subarray(0, historyAt))}}}`) : undefined;
}

/** A failed write leaves half a record or a run of NULs, and the next record follows on the same line. */
function salvage(line: string): Json[] {
  const [first = '', ...rest] = line.replace(/^\0+/, '').split(RECORD_START, MOST_RECORDS_IN_A_LINE);
  return [first, ...rest.map((piece) => RECORD_START + piece)]
    .map((piece) => parseJson(piece.split('\0', 1)[0]))
    .filter(isObject);
}

function decodeLine({ number: line, offset, bytes }: Line, options: DecodeOptions): StoredRecord[] {
  if (!bytes) return [{ line, offset, entries: [{ type: 'damaged', cause: 'oversized' }] }];
  const compaction = parseLongCompaction(bytes);
  const source = compaction ? '' : decodeText(bytes);
  const value = compaction ?? parseJson(source);
  const damaged: StoredRecord = { line, offset, entries: [{ type: 'damaged' }] };
  if (isObject(value)) {
    const records = decodeDocument(value, options) ?? [decodeRecord(value, line, offset, options)];
    // Decoding has replaced the bytes of any other encoding.
    return isUtf8(bytes) ? records : [...records, damaged];
  }
  if (source.trim() === '') return [];
  return [damaged, ...salvage(source).map((each) => decodeRecord(each, line, offset, options))];
}

function readIndented(file: RolloutFile, options: DecodeOptions): StoredRecord[] {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of chunksOf(file)) {
    size += chunk.length;
    if (size > LIMITS.lineBytes) return [{ line: 1, offset: 0, entries: [{ type: 'damaged', cause: 'oversized' }] }];
    chunks.push(Buffer.from(chunk));
  }
  const source = decodeText(Buffer.concat(chunks));
  const records = decodeDocument(object(parseJson(source)), options);
  if (!records && FOREIGN_JSON.test(source)) throw prettyPrinted(file);
  return records ?? [{ line: 1, offset: 0, entries: [{ type: 'damaged' }] }];
}

export const isUnderstood = ({ entries }: StoredRecord): boolean =>
  entries.some(({ type }) => type !== 'damaged' && type !== 'unknown');

/** JSON that something else has rewritten is refused, since it would pass for a thread without turns. */
export function* readRecords(file: RolloutFile, options: DecodeOptions): Generator<StoredRecord> {
  let last: Line = { number: 0, offset: 0 };
  // Decided by the first line that is not blank, until a record proves it wrong.
  let isForeign: boolean | undefined;
  try {
    for (last of splitLines(chunksOf(file))) {
      if (isForeign === undefined && last.bytes) {
        const start = decodeText(last.bytes.subarray(0, ENVELOPE_BYTES));
        if (OPENING_BRACKET.test(start)) return yield* readIndented(file, options);
        if (start.startsWith(LFS_POINTER))
          return yield { line: 1, offset: 0, entries: [{ type: 'damaged', cause: 'lfs' }] };
        if (start.trim()) isForeign = FOREIGN_JSON.test(start);
      }
      const records = decodeLine(last, options);
      isForeign &&= !records.some(isUnderstood);
      yield* records;
    }
    if (isForeign) throw notARollout(file);
  } catch (error) {
    if (codeOf(error))
      throw new ThreadreelError(`Cannot read ${file.path}: ${reasonOf(error)}. Check the file, and try again.`);
    if (!(error instanceof BrokenStream)) throw error;
    yield { line: last.number + 1, offset: last.offset, entries: [{ type: 'damaged' }] };
  }
}

/** The uncompressed bytes that can be read. */
export function contentSize(file: RolloutFile): number {
  let size = 0;
  try {
    for (const chunk of chunksOf(file)) size += chunk.length;
  } catch (error) {
    if (!codeOf(error) && !(error instanceof BrokenStream)) throw error;
  }
  return size;
}

function firstPrompt(file: RolloutFile): string {
  for (const { entries } of readRecords(file, {}))
    for (const entry of entries) if (entry.type === 'prompt' && !entry.injected) return entry.prompt.text;
  return '';
}

/** Only its prompt shows that a thread names another for the IDE, or whose approvals an early helper reviews. */
function withPromptFacts(file: RolloutFile, header: Header): Header {
  const { fromExec, client, role, parentId } = header;
  if (fromExec && client === 'codex_vscode' && asksForTitle(firstPrompt(file))) return { ...header, role: 'internal' };
  return role === 'internal' && !parentId ? { ...header, parentId: reviewedThread(firstPrompt(file)) } : header;
}

export function readHeader(file: RolloutFile, pastDamage = false): Header | undefined {
  for (const { line, entries } of readRecords(file, {})) {
    for (const entry of entries) {
      if (entry.type === 'header') return withPromptFacts(file, entry.header);
      // After a lost first line, the next header is an ancestor's copy.
      if (entry.type === 'damaged' && !pastDamage) return undefined;
    }
    if (line >= HEADER_WITHIN_LINES) break;
  }
  return undefined;
}

export function readTail(file: RolloutFile, length: number): StoredRecord[] | undefined {
  if (file.bytes || !file.name.endsWith('.jsonl')) return undefined;
  const { bytes, start } = readEnd(file.path, 'tail', length);
  return [...splitLines([bytes])].slice(start > 0 ? 1 : 0).flatMap((line) => decodeLine(line, {}));
}

export function mayBeFork(file: RolloutFile): boolean {
  return (
    !file.name.endsWith('.jsonl') ||
    readEnd(file.path, 'head', ANCESTOR_WITHIN_BYTES).bytes.includes('"forked_from_id":"')
  );
}
