// Reads a line of PowerShell.

import type { Invocation, Redirect, ShellText, Standing } from './invocation.js';
import { folderAfter, known, MOST_INVOCATIONS, operandsOf, unsure, withoutStarters } from './invocation.js';
import { type Piece, parsePowerShell, type Statement } from './powershell-syntax.js';
import { bareText, listed, Values, wordsOf } from './powershell-values.js';

const KEYWORD =
  /^(?:if|elseif|else|switch|for|foreach|while|do|try|catch|finally|function|param|return|continue|break)$/;
const ALWAYS_RUNS = /^(?:try|finally)$/;
const FILE_METHOD = /^\[(?:system\.)?io\.file\]::(\w+)$/;
const CHANGES_FOLDER = /^(?:cd|sl|set-location|push-location)$/;
/** The usual way to stop at a program that failed. */
const PASSES_EXIT_ON = /^if\s*\(\$LASTEXITCODE[^)]{0,20}\)\s*\{\s*(?:exit|throw)\b/i;
const ASIDE = { maySetExit: false, isProvenByExit: false };

class PowerShellReader {
  readonly found: Invocation[] = [];
  private readonly values = new Values();

  constructor(
    private readonly line: string,
    private folder: string | undefined,
  ) {}

  list(statements: Statement[], standing: Standing): void {
    const lastAlone = statements.findLastIndex(({ joint }) => joint !== '&&');
    for (const [index, statement] of statements.entries()) {
      if (this.found.length >= MOST_INVOCATIONS) return;
      const next = this.sourceOf(statements[index + 1]?.stages[0] ?? []);
      const counts = index >= lastAlone || PASSES_EXIT_ON.test(next);
      this.statement(statement, {
        ...standing,
        isConditional: standing.isConditional || statement.joint === '||',
        // An error may end the whole script, so each statement depends on those before it.
        guard: this.found.at(-1) ?? standing.guard,
        ...(counts ? {} : ASIDE),
      });
    }
  }

  private statement({ stages: [first = [], ...rest] }: Statement, standing: Standing): void {
    // A key of a table is assigned like a variable.
    const isAssignment = /^\+?=$/.test(bareText(first[1]));
    const variable = /^(?:\[[\w.[\]]+\])?(\$[\w:]+)/.exec(bareText(first[0]))?.[1];
    const start = isAssignment ? first.slice(2) : first;
    let upstream = this.stage(start, standing);
    let stdin = upstream ? undefined : this.values.expression(start);
    if (isAssignment && variable) {
      const isPlain =
        rest.length === 0 &&
        !standing.isConditional &&
        bareText(first[1]) === '=' &&
        bareText(first[0]).endsWith(variable);
      this.values.set(variable, isPlain ? this.values.expression(start) : unsure(variable));
    }
    for (const elements of rest) {
      const invocation = this.stage(elements, standing);
      if (invocation) Object.assign(invocation, { upstream, stdin });
      upstream = invocation;
      stdin = undefined;
    }
  }

  /** Undefined for an expression, which starts no program. */
  private stage(elements: Piece[], standing: Standing): Invocation | undefined {
    const opening = bareText(elements[0]);
    for (const [index, element] of elements.entries()) {
      if (element.type !== 'bracket') continue;
      const method = FILE_METHOD.exec(bareText(elements[index - 1]))?.[1];
      const isBranch = element.opening === '{' && !ALWAYS_RUNS.test(bareText(elements[index - 1]));
      const isLoop = /^(?:foreach(?:-object)?|%)$/.test(opening);
      if (opening === 'foreach' && !isBranch) this.forget(element.statements);
      this.list(element.statements, {
        ...standing,
        isConditional: standing.isConditional || (isBranch && !isLoop),
        isProvenByExit: false,
      });
      if (!method) continue;
      const args = listed(element.statements).map((each) => this.values.expression(each));
      this.add({ program: `[file]::${method}`, args }, elements, [], standing);
    }
    const isCalled = opening === '&' || opening === '.';
    const isCommand = isCalled || (/^[a-z.%?\\/]/.test(opening) && !KEYWORD.test(opening));
    return isCommand || elements.some(({ type }) => type === 'redirect')
      ? this.command(isCalled ? elements.slice(1) : elements, isCommand, standing)
      : undefined;
  }

  /** The variable of a loop no longer has the value that it had. */
  private forget([head]: Statement[]): void {
    const variable = bareText(head?.stages[0]?.[0]);
    this.values.set(variable, unsure(variable));
  }

  private command(elements: Piece[], isCommand: boolean, standing: Standing): Invocation {
    const words: ShellText[] = isCommand ? [] : [known('echo')];
    const redirects: Redirect[] = [];
    let arrow: string | undefined;
    for (const word of wordsOf(elements)) {
      const [first] = word;
      if (arrow) redirects.push({ target: this.values.word(word), appends: arrow.endsWith('>>') });
      else if (first?.type !== 'redirect') words.push(this.values.word(word));
      arrow = first?.type === 'redirect' && first.text.endsWith('>') ? first.text : undefined;
    }
    const invocation = this.add(withoutStarters(words), elements, redirects, standing);
    if (CHANGES_FOLDER.test(invocation.program)) this.folder = folderAfter(this.folder, operandsOf(invocation)[0]);
    if (invocation.program === 'pop-location') this.folder = undefined;
    return invocation;
  }

  private add(
    call: Pick<Invocation, 'program' | 'args'>,
    elements: Piece[],
    redirects: Redirect[],
    standing: Standing,
  ): Invocation {
    const redirect = elements.findIndex(({ type }) => type === 'redirect');
    const source = this.sourceOf(redirect < 0 ? elements : elements.slice(0, redirect));
    const maySetExit = standing.maySetExit || call.program === 'exit' || call.program === 'throw';
    const invocation = { ...standing, ...call, maySetExit, source, folder: this.folder, redirects };
    this.found.push(invocation);
    return invocation;
  }

  private sourceOf(elements: Piece[]): string {
    return this.line.slice(elements[0]?.start ?? 0, elements.at(-1)?.end ?? 0);
  }
}

export function readPowerShell(line: string, folder: string | undefined, standing: Standing): Invocation[] {
  const reader = new PowerShellReader(line, folder);
  reader.list(parsePowerShell(line), standing);
  return reader.found;
}
