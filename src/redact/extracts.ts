// A check's command, and the path and diff of a file that a command wrote, are read out of that command's text.
// Whatever is masked in one of these copies is masked in the others, though only one had the context that showed it.

import type { Scanned, Span } from '../detect/span.js';
import { scanned } from '../detect/span.js';
import type { Call } from '../model/thread.js';
import type { Finder } from './masks.js';

const WORDS = /[\p{L}\p{N}]{3,}/gu;

function placesOf(text: string, piece: string, span: Span): Span[] {
  const found: Span[] = [];
  for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + piece.length))
    found.push({ ...span, start: at, end: at + piece.length });
  return found;
}

/** A diff puts a sign before each line. A user's pattern can take in words of the command around a path. */
function spansFrom(source: Scanned, text: string): Span[] {
  const spans = [
    ...new Map(
      source.spans
        .filter(({ group }) => group !== 'path')
        .map((span) => [source.text.slice(span.start, span.end), span]),
    ),
  ];
  return spans.flatMap(([masked, span]) => {
    const lines = masked.split(/\r?\n\+?/).filter((line) => line.trim());
    const isWhole = span.group !== 'rule' || lines.some((line) => text.includes(line));
    return (isWhole ? lines : (masked.match(WORDS) ?? [])).flatMap((piece) => placesOf(text, piece, span));
  });
}

function withSpansOf(sources: Scanned[], value: Scanned): Scanned {
  const more = sources.flatMap((source) => (source.spans.length ? spansFrom(source, value.text) : []));
  return more.length ? scanned(value.text, value.spans.concat(more)) : value;
}

export function withExtractsAlike(
  call: Call<Scanned>,
  masks: Finder[],
  complete: (value: Scanned) => Scanned,
): Call<Scanned> {
  const { input, check, files } = call;
  const extracted = files?.filter(({ byCommand }) => byCommand) ?? [];
  if (!input || !(check || extracted.length)) return call;
  const whole = withSpansOf(
    extracted.flatMap(({ path, diff }) => [complete(path), complete(diff)]),
    complete(input),
  );
  const byUser = scanned(
    input.text,
    masks.flatMap((each) => each.find(input)),
  );
  const alike = (value: Scanned): Scanned => withSpansOf([whole, byUser], value);
  return {
    ...call,
    input: whole,
    check: check && { ...check, command: alike(check.command) },
    files: extracted.length
      ? extracted.map((file) => ({
          ...file,
          path: alike(file.path),
          movedTo: file.movedTo && alike(file.movedTo),
          diff: alike(file.diff),
        }))
      : files,
  };
}
