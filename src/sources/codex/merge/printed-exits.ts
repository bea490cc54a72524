// A script can print a command's exit code in a form of its own. Its source shows which form that is.

import { isObject, number, parseJson, text } from '../../storage/json.js';
import type { OutputPart } from '../entry.js';

const jsonKey = (field: string): RegExp =>
  new RegExp(String.raw`["']?(\w{1,40})["']? ?: ?\w{1,40}\.${field} ?[,}\n]|[{,] ?(${field}) ?[,}]`);
const EXIT_KEY = jsonKey('exit_code');
const OUTPUT_KEY = jsonKey('output');
/** The words before the code, in a template or in a sum of strings. */
const LABEL = /([A-Za-z_][\w ]{1,20}[=: ] ?)(?:\$\{\w{1,40}\.exit_code\}|["'] ?\+ ?\w{1,40}\.exit_code\b)/;

const keyIn = (source: string, pattern: RegExp): string | undefined => pattern.exec(source)?.slice(1).find(Boolean);

function fromJson(part: OutputPart, exitKey: string, outputKey = ''): OutputPart[] {
  const records = [parseJson(part.text)].flat().filter(isObject);
  if (records.length === 0 || !records.every((record) => typeof record[exitKey] === 'number')) return [part];
  const results = records.map((record) => ({ text: text(record[outputKey]) ?? '', exitCode: number(record[exitKey]) }));
  const holdsMore = records.some((record) => Object.keys(record).some((key) => key !== exitKey && key !== outputKey));
  return holdsMore ? [...results, part] : results;
}

/** A code that stands alone goes with the text beside it, on the side where the source prints the output. */
function fromLabels(parts: OutputPart[], label: string, isOutputFirst: boolean): OutputPart[] {
  const labelled = new RegExp(String.raw`(?:^|\n)(?:${label.replace(/^n/, 'n?')})(-?\d+)(?:\n|$)`);
  const results: OutputPart[] = [];
  for (const part of isOutputFirst ? parts : parts.toReversed()) {
    const code = labelled.exec(part.text)?.[1];
    const rest = part.text.replace(labelled, '');
    const beside = code && !rest && results.at(-1)?.exitCode === undefined ? results.pop() : undefined;
    results.push(code ? { text: beside?.text ?? rest, exitCode: Number(code) } : part);
  }
  return isOutputFirst ? results : results.reverse();
}

/** The same parts, with each printed code made a result. */
export function withPrintedExits(source: string, parts: OutputPart[]): OutputPart[] {
  if (!source.includes('exit_code')) return parts;
  const label = LABEL.exec(source);
  if (label) return fromLabels(parts, label[1] ?? '', source.indexOf('.output') < label.index);
  const exitKey = keyIn(source, EXIT_KEY);
  return exitKey ? parts.flatMap((part) => fromJson(part, exitKey, keyIn(source, OUTPUT_KEY))) : parts;
}
