// Random strings that open nothing: ids, digests, public keys, names of files.

import type { Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { before, wordSet } from '../text/lines.js';
import { isPlaceholder } from './stand-ins.js';

/** Prefixes of ids and digests, which are random and open nothing. */
export const PUBLIC_PREFIXES = wordSet(`
  call msg rs resp fc fco ctc ws req chatcmpl cmpl toolu asst thread run file org proj user usr cus pi ch sub si
  price prod evt in pm seti acct txn re cs pk sha sha1 sha256 sha384 sha512 md5 blake3 commit id trace span job build
  dpl order ord hash cache tmp node test layer image container session app plugin connector skill`);
const PUBLIC_FIELD = anyOf(
  re`(?:\b|_|-)${anyWord(re`id ID etag ETag nonce cursor checksum digest hash integrity fingerprint revision sha\d*`)}`,
  re`(?:\b|_|-)(?:md5|peer)`,
  '[a-z](?:Id|ID|Hash|Sha256|MD5)',
  re`[Pp]ub(?:lic)?[ _-]?[Kk]ey\d{0,3}`,
  '(?:[Nn]ext|[Pp]age|[Cc]ontinuation)_?[Tt]oken',
);
const DIGEST_OR_PUBLIC_KEY = re`\bh1:|\b(?:sha|SHA)-?\d{1,3}[:=]|/nix/store|\bssh-\w+ |nistp\d+ |base64,`;
const PUBLIC_LEAD = lazy(`${anyOf(DIGEST_OR_PUBLIC_KEY, re`${PUBLIC_FIELD}["']?\s{0,8}[:=]\s{0,2}(?:W/)?["']{0,2}`)}$`);
const PUBLIC_START =
  /^(?:sha\d{1,3}-|AAAA[BCE]\dNza|AAAAE2Vj|Qm[1-9A-Za-z]{44}$|0x[0-9a-fA-F]+$|_Z[NLS\d]|H4sIA|bafy|age1)/;
const FILE_TYPE = anyWord(`
  [cm]?js css map woff2? svg png jpe?g gif webp avif ico mp[34] webm wav wasm json tsx? py cs java sql md csv xlsx?
  docx? pdf zip html log`);
/** The rest of a path that ends in a file. */
const FILE_ENDING = lazy(re`^[\w./-]{0,160}\.${FILE_TYPE}\b`);
const MEDIA_HOST = re`://${anyWord('images? img cdn static assets')}\d?\.[^\s?"']{0,200}`;
const TRACKING_NAME = anyWord(re`_gl _ga gclid fbclid msclkid srsltid mkt_tok utm_\w+ __cf_chl_\w+`);
const TRACKING = re`[?&]${TRACKING_NAME}=[^\s&]{0,200}`;
const ERROR_REPORT = re`\.nel\.cloudflare\.com/\S{0,200}`;
const PUBLIC_ADDRESS = lazy(`${anyOf(MEDIA_HOST, TRACKING, ERROR_REPORT)}$`);
const BASE64_DIGEST = /^(?:[A-Za-z\d+/]{43}=|[A-Za-z\d+/]{86}==)$/;
const COMPARED = /\b(?:expected|actual|wanted|got) ?[:=] {0,4}["']?$/i;
const IN_WINDOWS_PATH = /\b[A-Za-z]:\\[^\s"']*$/;
/** Compressed data, from its zlib header through the rows that a terminal wrapped. After a dot, it is a cookie. */
const COMPRESSED = re`(?<![\w+/.])e(?:J[w-z]|N[o-r])[A-Za-z\d+/]*(?:(?<=.{64})\r?\n[A-Za-z\d+/]+){0,5000}={0,2}`;
/** Cloudflare gives this page to a program in place of the one that it asked for. */
const BOT_CHECK = re`_cf_chl_opt ?= ?\{[^{}]{0,8000}`;
/** Each holds many random strings, and only its start shows that they open nothing. */
export const PUBLIC_STRETCH = lazy(anyOf(COMPRESSED, BOT_CHECK), 'g');
const LOCAL_SERVER = /\/\/(?:127\.0\.0\.1|localhost|\[::1\])[:/]/;
const SPEAKS_MCP = /mcp-session-id|:\d{1,5}\/(?:mcp|sse)\b/i;

/** MCP's session ids are no credentials, and a reader could not reach a server on the author's machine. */
export function isLocalSession(name: string, scan: Scan): boolean {
  if (!/^(?:mcp[_-]?)?(?:sid|session(?:[_-]?id)?)$/i.test(name)) return false;
  const texts = [scan.hints.command ?? '', scan.text];
  scan.callsLocalMcp ??= [LOCAL_SERVER, SPEAKS_MCP].every((sign) => texts.some((text) => sign.test(text)));
  return scan.callsLocalMcp;
}

export const hasPublicLead = (text: string, start: number): boolean => PUBLIC_LEAD().test(before(text, start, 40));

export function isPublic(text: string, start: number, value: string): boolean {
  const end = start + value.length;
  const prefix = /^([a-z\d]+)[_-]/.exec(value.slice(0, 12))?.[1];
  const isId =
    prefix !== undefined &&
    PUBLIC_PREFIXES.has(prefix) &&
    !value.includes('_secret_') &&
    value.length < (prefix === 'pk' ? 200 : 70);
  return (
    isId ||
    PUBLIC_START.test(value.slice(0, 80)) ||
    hasPublicLead(text, start) ||
    (BASE64_DIGEST.test(value) && COMPARED.test(before(text, start, 20))) ||
    isPlaceholder(value) ||
    FILE_ENDING().test(text.slice(end, end + 170)) ||
    (text[end] === '\\' && IN_WINDOWS_PATH.test(before(text, start, 260))) ||
    PUBLIC_ADDRESS().test(before(text, start, 220) + value.slice(0, 1))
  );
}
