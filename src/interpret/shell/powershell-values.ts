// The value of a PowerShell expression, where the line alone decides it.

import type { ShellText } from './invocation.js';
import { joinTexts, known, unsure } from './invocation.js';
import type { Piece, Statement } from './powershell-syntax.js';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };
const ESCAPE_OR_VARIABLE = /`([\s\S])|\$(?:\{[\w:]+\}|(?:env:)?\w+|\()/gi;
/** A person would know these folders by the variable's name. */
const NAMED_FOLDERS = new Map([
  ['$env:temp', '$env:TEMP'],
  ['$env:tmp', '$env:TEMP'],
  ['$env:appdata', '$env:APPDATA'],
  ['$env:localappdata', '$env:LOCALAPPDATA'],
  ['$env:userprofile', '~'],
  ['$home', '~'],
  ['$pwd', '.'],
]);
/** These give a path back as it was, only in full. */
const SAME_PATH = /^(?:resolve-path|convert-path|get-item|\[(?:system\.)?io\.path\]::getfullpath)$/;
const PATH_PROPERTY = /\.(?:path|fullname)$/i;

export const bareText = (element: Piece | undefined): string =>
  element?.type === 'bare' ? element.text.toLowerCase() : '';

/** Elements that touch are one argument. */
export function wordsOf(elements: Piece[]): Piece[][] {
  const words: Piece[][] = [];
  for (const [index, element] of elements.entries()) {
    const previous = elements[index - 1];
    if (bareText(element) === ',') continue;
    const touches = previous?.end === element.start && bareText(previous) !== ',' && previous.type !== 'redirect';
    if (touches && element.type !== 'redirect') words.at(-1)?.push(element);
    else words.push([element]);
  }
  return words;
}

/** What stands between the commas of `a, b`. */
export function listed([statement]: Statement[]): Piece[][] {
  const items: Piece[][] = [[]];
  for (const element of statement?.stages[0] ?? []) {
    if (bareText(element) === ',') items.push([]);
    else items.at(-1)?.push(element);
  }
  return items;
}

export class Values {
  private readonly variables = new Map<string, ShellText>();

  set(name: string, value: ShellText): void {
    this.variables.set(name.toLowerCase(), value);
  }

  /** Of one argument. */
  word(elements: Piece[]): ShellText {
    const [first, second] = elements;
    if (first?.type === 'bracket' && PATH_PROPERTY.test(bareText(second))) return this.element(first);
    if (second?.type === 'bracket' && SAME_PATH.test(bareText(first))) return this.element(second);
    if (first && !second) return this.element(first);
    const whole = joinTexts(elements.map((element) => this.element(element)));
    // Anything else with a bracket is a call of a method.
    return elements.some(({ type }) => type === 'bracket') ? unsure(whole.text) : whole;
  }

  /** Of what stands after `=`, or in brackets. */
  expression(elements: Piece[]): ShellText {
    const words = wordsOf(elements);
    const [first = [], ...rest] = words;
    const command = first.length === 1 ? bareText(first[0]) : '';
    const operands = rest.filter(([start]) => !bareText(start).startsWith('-')).map((word) => this.word(word));
    if (command === 'join-path') return joinTexts(operands, '/');
    if (command === 'get-location') return known('.');
    if (SAME_PATH.test(command)) return operands[0] ?? unsure('');
    return words.length === 1 && !/^[a-z]/.test(command) ? this.word(first) : unsure('$expression');
  }

  private element(element: Piece): ShellText {
    if (element.type === 'verbatim') return known(element.text);
    if (element.type !== 'bracket')
      return this.expanded(
        element.type === 'bare' ? element.text.replace(/(?<=^\$\w+)\.(?:path|fullname)$/i, '') : element.text,
        element.type === 'bare',
      );
    const [only, second] = element.statements;
    const isPlain = only?.stages.length === 1 && !second && element.opening === '(';
    return isPlain ? this.expression(only.stages[0] ?? []) : unsure('$expression');
  }

  private expanded(source: string, isBare: boolean): ShellText {
    // Outside quotes, `$file.Name` and `$lines[2]` are parts of a value, and `*` stands for many files.
    if (isBare && /^\$[\w:]+[.[]|[*?]/.test(source)) return unsure(source);
    const parts: ShellText[] = [];
    let from = 0;
    for (const { 0: found, 1: escaped, index } of source.matchAll(ESCAPE_OR_VARIABLE)) {
      parts.push(known(source.slice(from, index)), escaped ? known(ESCAPES[escaped] ?? escaped) : this.variable(found));
      from = index + found.length;
    }
    return joinTexts([...parts, known(source.slice(from))]);
  }

  private variable(written: string): ShellText {
    const name = written.replace(/[{}]/g, '').toLowerCase();
    const folder = NAMED_FOLDERS.get(name);
    return this.variables.get(name) ?? (folder ? known(folder) : unsure(written));
  }
}
