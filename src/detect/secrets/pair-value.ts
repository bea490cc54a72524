// Reads one value, quoted or bare, in whatever syntax it stands.

import { anyWord, endOf, lazy, matchAt, re } from '../pattern.js';
import { after } from '../text/lines.js';

const SCHEME_NAME = anyWord('Bearer Basic Token Bot ApiKey Api-Key Key SSWS OAuth NTLM Negotiate Splunk GenieKey');
const SCHEME = lazy(re`${SCHEME_NAME} +(?=\S)`, 'iy');
const OPENING_QUOTE = lazy(re`(?:[@LbruN]|u8)?("""|'{3}|["'\x60“‘]|(?<==)\{(?=[^{}\s"']{4,80}\};))`, 'y');
/** Markdown's bold, or the brackets that some logs put around every value. Neither makes a word a literal. */
const ENCLOSED = lazy(re`(?:\*\*(?=[^\s*]{1,200}\*\*)|\[(?=[A-Za-z\d]{10,200}\](?<=\d\w*\])))([^\s*\]]+)`, 'y');
const CLOSERS: Record<string, string> = { '“': '”', '‘': '’', '{': '}' };
/** A value is judged by its start. Only a secret is then read to its end. */
const JUDGED_LENGTH = 400;
const BARE = lazy(re`[^\s\0"'\x60]{1,${JUDGED_LENGTH}}`, 'y');
const REST_OF_BARE = lazy(re`[^\s\0"'\x60]*`, 'y');

export interface Value {
  start: number;
  text: string;
  quoted: boolean;
}

/** What ends a bare value depends on what it stands in. */
function trimBare(value: string, lead: string, isQuotedAround: boolean): string {
  const ending = /[?&]$/.test(lead)
    ? /[&#]|[)>]$/
    : /;\s?$/.test(lead)
      ? /;/
      : /;(?=[A-Za-z ]{2,30}(?:=|$))|[&,](?=[\w-]{2,30}=)|<\//;
  const cut = value.search(ending);
  const kept = cut < 0 ? value : value.slice(0, cut);
  return isQuotedAround ? kept : kept.replace(/[([{]/.test(kept) ? /[,;]{1,2}$/ : /[,;.)\]}]{1,4}$/, '');
}

export function readValue(text: string, from: number, lead: string): Value | undefined {
  const enclosed = matchAt(ENCLOSED, text, from)?.[1];
  if (enclosed) return { start: ENCLOSED().lastIndex - enclosed.length, text: enclosed, quoted: false };
  const [opening = '', quote] = matchAt(OPENING_QUOTE, text, from) ?? [];
  const opened = from + opening.length;
  const start = endOf(SCHEME, text, opened) ?? opened;
  const length = quote ? after(text, start, 4000).indexOf(CLOSERS[quote] ?? quote) : -1;
  if (length >= 0) return { start, text: text.slice(start, start + length), quoted: true };
  const end = endOf(BARE, text, start);
  return end === undefined
    ? undefined
    : { start, text: trimBare(text.slice(start, end), lead, /["']/.test(text.charAt(end))), quoted: false };
}

export function endOfValue(text: string, value: Value): number {
  const judgedEnd = value.start + value.text.length;
  const goesOn = !value.quoted && value.text.length > JUDGED_LENGTH - 5;
  return (goesOn && endOf(REST_OF_BARE, text, judgedEnd)) || judgedEnd;
}
