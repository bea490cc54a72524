// Secrets that span lines: key blocks and Kubernetes Secrets.

import type { Detector, Scan } from '../detector.js';
import { rowsFrom } from '../text/lines.js';
import { isPlaceholder } from './stand-ins.js';

const FENCE = /-{4,5} ?(BEGIN|END) ([A-Za-z0-9 ]{1,60}?) ?-{4,5}/y;
const SECRET_BLOCK = /PRIVATE|SECRET|Static key/i;
/** Key material at the end of a line, whatever a diff, a log or a string literal puts around it. */
const MATERIAL = /(?<![A-Za-z0-9+/=])[A-Za-z0-9+/=]+(?=[\s"'`,;+\\]{0,8}$)/;
const ARMOR_HEADER = /^\W{0,40}$|(?:Proc-Type|DEK-Info|Version|Comment): /;
/** Signs, a line's number, or the place of a search hit. */
const ROW_LEAD = /^\W{0,40}(?:\d+\W+)?$|^[^\s:]{1,300}(?:[:-]\d+)?[:-]\W{0,40}$/;
const LONGEST_ROW = 20_000;
const FULL_ROW = 40;

function materialIn(line: string): RegExpExecArray | null {
  return line.length > LONGEST_ROW ? null : MATERIAL.exec(line);
}

/** The body after an opening fence, up to the closing fence or to where the output was cut. */
function bodyAfter(text: string, from: number): [start: number, end: number] | undefined {
  let body: [number, number] | undefined;
  let blanks = 0;
  for (const { start, line } of rowsFrom(text, from)) {
    const fence = line.indexOf('----');
    const content = fence < 0 ? line : line.slice(0, fence);
    const material = materialIn(content);
    // On one line, the rows are separated by spaces.
    const first = start === from ? content.search(/[A-Za-z0-9+/]{16}/) : (material?.index ?? -1);
    const isShortEnd = body !== undefined && ROW_LEAD.test(content.slice(0, first));
    if (material && first >= 0 && (material[0].length >= 16 || isShortEnd || start === from))
      body = [body?.[0] ?? start + first, start + material.index + material[0].length];
    else if (fence < 0 && (!ARMOR_HEADER.test(line) || ++blanks > 200)) break;
    if (fence >= 0) break;
  }
  return body;
}

/** The body before a closing fence whose opening was cut off. */
function bodyBefore(text: string, fenceAt: number, floor: number): [start: number, end: number] | undefined {
  let body: [number, number] | undefined;
  let rows = 0;
  for (let end = text.lastIndexOf('\n', fenceAt); end > floor; rows++) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const material = materialIn(text.slice(start, end));
    // Only the last rows, padding and checksum, may be short.
    if (!material || (material[0].length < FULL_ROW && rows > 1 && !text.slice(start, end).includes('truncated')))
      break;
    body = [start + material.index, body?.[1] ?? start + material.index + material[0].length];
    end = start - 1;
  }
  return body && body[1] - body[0] >= 16 ? body : undefined;
}

const sampleBlock = (label: string, body: string): string =>
  `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;

const KEY_BLOCKS: Detector = {
  name: 'key-block',
  triggers: ['-----begin', '-----end', '---- begin', '---- end'],
  at({ text, add, exempt }, index) {
    FENCE.lastIndex = index;
    const [, side, label = ''] = FENCE.exec(text) ?? [];
    if (!side) return undefined;
    const fenceEnd = FENCE.lastIndex;
    const window = Math.max(0, index - LONGEST_ROW);
    const nextFence = text.indexOf('----', fenceEnd);
    const found =
      side === 'BEGIN'
        ? bodyAfter(text.slice(fenceEnd, nextFence < 0 ? undefined : nextFence + 4), 0)
        : bodyBefore(text.slice(window, index), index - window, 0);
    if (!found) return fenceEnd;
    const [start, end] = found.map((at) => at + (side === 'BEGIN' ? fenceEnd : window)) as [number, number];
    if (SECRET_BLOCK.test(label)) add(start, end, 'private-key', 'key-block');
    exempt(start, end);
    // Past the closing fence, which needs no second look.
    return side === 'BEGIN' && text.slice(end, end + 80).includes('END ') ? text.indexOf('END ', end) : fenceEnd;
  },
  example: sampleBlock('PRIVATE KEY', '«{mixed:64}\n{mixed:20}»'),
  counterExample: sampleBlock('CERTIFICATE', '{mixed:64}'),
};

const DATA_HEADING = /^([\s+-]{0,40})"?(?:data|stringData)"?: ?\{?\s*$/;
const DATA_ENTRY = /^([\s+-]{1,60})"?[\w.-]+"?: ["']?([^\s"']+)/d;
const MANIFEST_REACH = 20_000;

function maskSecretData(scan: Scan, from: number, to: number): void {
  let depth: number | undefined;
  for (const { start, line } of rowsFrom(scan.text.slice(from, to), 0)) {
    const entry = depth === undefined ? null : DATA_ENTRY.exec(line);
    const [valueStart = 0, valueEnd = 0] = entry?.indices?.[2] ?? [];
    if (depth === undefined || line.search(/[^\s+-]/) <= depth) depth = DATA_HEADING.exec(line)?.[1]?.length;
    else if (valueEnd - valueStart > 2 && !isPlaceholder(entry?.[2] ?? ''))
      scan.add(from + start + valueStart, from + start + valueEnd, 'secret', 'kubernetes-secret');
  }
}

/** Every value is secret, whatever its name. `data` may come before `kind` or after it. */
const KUBERNETES: Detector = {
  name: 'kubernetes-secret',
  triggers: ['kind: secret', '"kind": "secret"'],
  at(scan, index) {
    const { text } = scan;
    if (!/^"?kind"?: "?Secret\b/.test(text.slice(index, index + 20))) return undefined;
    const [lead, rest] = [
      text.slice(Math.max(0, index - MANIFEST_REACH), index),
      text.slice(index, index + MANIFEST_REACH),
    ];
    const opening = Math.max(0, ...['apiVersion', '\n---', 'kind: ', '"kind": '].map((mark) => lead.lastIndexOf(mark)));
    const closing = rest.slice(8).search(/\n[\s+-]{0,40}(?:---|"?apiVersion"?: (?!v1\s+\S*\s*metadata)|"?kind"?: )/);
    maskSecretData(scan, index - lead.length + opening, closing < 0 ? index + rest.length : index + 8 + closing);
    return closing < 0 ? index + rest.length : index + 8 + closing;
  },
  example: 'kind: Secret\ndata:\n  anything: «{mixed:12}»',
  counterExample: 'kind: SecretStore\ndata:\n  anything: {mixed:12}',
};

export const BLOCKS: Detector[] = [KEY_BLOCKS, KUBERNETES];
