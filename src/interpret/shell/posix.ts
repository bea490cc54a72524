// Reads a line of bash, zsh or sh.

import {
  type AndOr,
  type Command,
  type For,
  forEachChild,
  type Pipeline,
  parse,
  type Redirection,
  type Statement,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import type { Invocation, ShellText, Standing } from './invocation.js';
import {
  folderAfter,
  hasOption,
  joinTexts,
  known,
  MOST_INVOCATIONS,
  operandsOf,
  unsure,
  withoutStarters,
} from './invocation.js';

/** What a command leaves behind for the next. A subshell works on a copy. */
interface Shell {
  folder: string | undefined;
  variables: Map<string, ShellText>;
  /** `set -e` and `set -o pipefail`. */
  stopsAtError: boolean;
  failsInPipe: boolean;
}

/** A person would know these folders by the variable's name. */
const NAMED_FOLDERS = new Map([
  ['HOME', '~'],
  ['TMPDIR', '$TMPDIR'],
  ['PWD', '.'],
]);
const ASIDE = { maySetExit: false, isProvenByExit: false };

class PosixReader {
  readonly found: Invocation[] = [];
  /** Nested loops can go round without finding anything. */
  private rounds = 0;

  constructor(
    private readonly line: string,
    private shell: Shell,
  ) {}

  list(statements: readonly Statement[], standing: Standing): void {
    let { guard } = standing;
    for (const [index, { command, background }] of statements.entries()) {
      const counts = !background && (index === statements.length - 1 || this.shell.stopsAtError);
      this.node(command, { ...standing, guard, ...(counts ? {} : ASIDE) });
      if (this.shell.stopsAtError) guard = this.found.at(-1);
    }
  }

  private node(node: SyntaxNode, standing: Standing): void {
    if (this.found.length >= MOST_INVOCATIONS) return;
    if (node.type === 'Command') this.command(node, standing);
    else if (node.type === 'Pipeline') this.pipeline(node, standing);
    else if (node.type === 'AndOr') this.chain(node, standing);
    else if (node.type === 'For') this.loop(node, standing);
    else if (node.type === 'CompoundList') this.list(node.commands, standing);
    else if (node.type === 'BraceGroup') this.list(node.body.commands, standing);
    else if (node.type === 'Subshell') this.inSubshell(() => this.list(node.body.commands, standing));
    // The script of a `$(…)`. One between backticks counts its places in a text of its own.
    else if (node.type === 'Script') this.substitution(node.commands, node.source ?? this.line, standing);
    else if (node.type === 'Redirected') {
      this.node(node.command, standing);
      this.add([known('{')], '', node.redirects, { ...standing, ...ASIDE });
    } else if (node.type === 'TestCommand')
      this.add([known('test')], this.line.slice(node.pos, node.end), [], standing);
    else forEachChild(node, (child) => this.node(child, { ...standing, isConditional: true, isProvenByExit: false }));
  }

  private substitution(statements: readonly Statement[], line: string, standing: Standing): void {
    this.inSubshell(() => {
      const reader = new PosixReader(line, this.shell);
      reader.list(statements, { ...standing, ...ASIDE });
      this.found.push(...reader.found);
    });
  }

  private inSubshell(read: () => void): void {
    const outer = this.shell;
    this.shell = { ...outer, variables: new Map(outer.variables) };
    read();
    this.shell = outer;
  }

  private chain({ commands, operators }: AndOr, standing: Standing): void {
    const lastOr = operators.lastIndexOf('||');
    for (const [index, command] of commands.entries()) {
      const isFallback = operators[index - 1] === '||';
      this.node(command, {
        isConditional: standing.isConditional || isFallback,
        guard: index > 0 && !isFallback ? this.found.at(-1) : standing.guard,
        maySetExit: standing.maySetExit && index > lastOr,
        isProvenByExit: standing.isProvenByExit && index > lastOr && !isFallback,
      });
    }
  }

  private pipeline({ commands, prefixes }: Pipeline, standing: Standing): void {
    const isNegated = prefixes.some(({ type }) => type === 'Negation');
    for (const [index, command] of commands.entries()) {
      const upstream = index > 0 ? this.found.at(-1) : undefined;
      const before = this.found.length;
      const counts = !isNegated && (index === commands.length - 1 || this.shell.failsInPipe);
      this.node(command, counts ? standing : { ...standing, ...ASIDE });
      const reader = command.type === 'Command' ? this.found.at(-1) : undefined;
      if (reader && this.found.length > before) reader.upstream = upstream;
    }
  }

  /** A list of known words is unrolled. Only the last round sets the exit code, so none is proven. */
  private loop({ name, wordlist = [], body }: For, standing: Standing): void {
    const values = wordlist.map((word) => this.word(word));
    const isKnown = values.length > 0 && values.every((value) => value.isKnown);
    for (const value of isKnown ? values : [unsure(`$${name.value}`)]) {
      if (++this.rounds > MOST_INVOCATIONS) return;
      this.shell.variables.set(name.value, value);
      this.list(body.commands, { ...standing, isProvenByExit: false });
    }
  }

  private command(command: Command, standing: Standing): void {
    const { name, prefix, args, redirects } = command;
    if (/[`(]/.test(this.line.slice(command.pos, command.end)))
      forEachChild(command, (child) => this.substitutionsIn(child, standing));
    for (const part of name && name.value !== 'export' ? [] : [...prefix, ...args]) {
      if (part.type !== 'Assignment') continue;
      const isPlain = part.value.type === 'Word' && !part.append && !standing.isConditional;
      this.shell.variables.set(part.name, isPlain ? this.word(part.value) : unsure(`$${part.name}`));
    }
    if (!name && redirects.length === 0) return;
    const words = [...(name ? [name] : []), ...args].map((each) =>
      each.type === 'Word' ? this.word(each) : known(each.text),
    );
    const source = this.line.slice(command.pos, (args.at(-1) ?? name ?? command).end);
    this.obey(this.add(words, source, redirects, standing));
  }

  private substitutionsIn(node: SyntaxNode, standing: Standing): void {
    if (node.type === 'Script') this.node(node, standing);
    else forEachChild(node, (child) => this.substitutionsIn(child, standing));
  }

  private add(
    words: ShellText[],
    source: string,
    redirections: readonly Redirection[],
    standing: Standing,
  ): Invocation {
    const invocation: Invocation = {
      ...standing,
      ...withoutStarters(words),
      source,
      folder: this.shell.folder,
      redirects: [],
    };
    for (const each of redirections) {
      if (each.type === 'HereDoc') {
        const body = each.body.parts ? this.parts(each.body.parts) : known(each.body.text);
        invocation.stdin = each.operator === '<<-' ? { ...body, text: body.text.replace(/^\t+/gm, '') } : body;
      } else if (each.target && each.type === 'HereString')
        invocation.stdin = joinTexts([this.word(each.target), known('\n')]);
      else if (each.target && /^&?>[>|]?$/.test(each.operator))
        invocation.redirects.push({ target: this.word(each.target), appends: each.operator.endsWith('>>') });
    }
    this.found.push(invocation);
    return invocation;
  }

  private obey(invocation: Invocation): void {
    const { shell } = this;
    const { program, isConditional } = invocation;
    if (program === 'cd' || program === 'pushd') shell.folder = folderAfter(shell.folder, operandsOf(invocation)[0]);
    if (program === 'popd' || (program === 'cd' && isConditional)) shell.folder = undefined;
    if (program !== 'set') return;
    if (hasOption(invocation, /^[-+]\w*e/)) shell.stopsAtError = hasOption(invocation, /^-\w*e/);
    shell.failsInPipe ||= hasOption(invocation, /^pipefail$/);
  }

  private word({ parts, value }: Word): ShellText {
    return parts ? this.parts(parts) : known(value);
  }

  private parts(parts: readonly WordPart[]): ShellText {
    return joinTexts(parts.map((part) => this.part(part)));
  }

  private part(part: WordPart): ShellText {
    if (part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted')
      return known(part.value);
    if (part.type === 'DoubleQuoted') return this.parts(part.parts);
    const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? '';
    const folder = NAMED_FOLDERS.get(name);
    return this.shell.variables.get(name) ?? (folder ? known(folder) : unsure(part.text));
  }
}

export function readPosix(line: string, folder: string | undefined, standing: Standing): Invocation[] {
  const reader = new PosixReader(line, { folder, variables: new Map(), stopsAtError: false, failsInPipe: false });
  reader.list(parse(line).commands, standing);
  return reader.found;
}
