// Render joined to redact, backwards: from a finished file to what is still private in it.

import { readFileSync, statSync } from 'node:fs';
import { reasonOf, ThreadreelError } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { byteSize } from '../common/wording.js';
import { scanned } from '../detect/span.js';
import { withoutColour } from '../detect/text/view.js';
import type { MaskEdit } from '../model/edits.js';
import { OWN_WORDS } from '../model/markers.js';
import { ruleOf } from '../policy/edits/apply.js';
import type { Policy } from '../policy/policy.js';
import { emptyPolicy } from '../policy/policy.js';
import { findLeaks, type Leak } from '../redact/check.js';
import { Masks } from '../redact/masks.js';
import { Scanner } from '../redact/scanner.js';
import { htmlTexts, jsonTexts, markdownTexts } from '../render/read-back.js';
import { svgTexts } from '../render/svg/read-back.js';

function readText(file: string): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > LIMITS.checkedBytes) throw new Error(`it is over ${byteSize(LIMITS.checkedBytes)}`);
    bytes = readFileSync(file);
  } catch (error) {
    throw new ThreadreelError(
      `Cannot check ${file}: ${reasonOf(error)}. Pass an exported HTML, Markdown, SVG or JSON file.`,
    );
  }
  // Text in another encoding would pass only because nothing in it could be read.
  if (bytes.includes(0))
    throw new ThreadreelError(`Cannot check ${file}: it is not UTF-8 text. Unpack it, or save it as UTF-8.`);
  return new TextDecoder().decode(bytes);
}

function readerOf(file: string, text: string): (text: string) => Iterable<string> {
  if (/\.html?$/i.test(file) || /^\s*<!doctype html/i.test(text)) return htmlTexts;
  if (/^\s*<svg\b/.test(text)) return svgTexts;
  return /^\s*[{[]/.test(text) ? jsonTexts : markdownTexts;
}

export function checkFile(file: string, policy: Policy): Leak[] {
  const text = readText(file);
  const read = readerOf(file, text);
  return findLeaks(() => read(text), policy);
}

/** A test for a finished page: whether one of these masks would still take something in it. */
export function maskedTextTest(edits: MaskEdit[]): (html: string) => boolean {
  const policy = { ...emptyPolicy(), mask: edits.map(ruleOf) };
  const masks = new Masks(policy.mask);
  const scanner = new Scanner(policy);
  const holds = (text: string): boolean =>
    [...masks.find(scanned(text)), ...scanner.detect(withoutColour(text), {})].some(
      (span) => !span.value.match(OWN_WORDS),
    );
  return (html) => [...htmlTexts(html)].some(holds);
}
