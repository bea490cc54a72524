// The files that one program writes, edits, moves or removes, as far as its arguments tell.

import { present } from '../common/lists.js';
import { inlineWrites } from './inline-programs.js';
import type { Invocation, ShellText } from './shell/invocation.js';
import { hasOption, isFile, joinTexts, operandsOf, optionValue, textsOf, unsure } from './shell/invocation.js';

export interface Write {
  /** Absent where the program chooses the files, as a formatter does. */
  file?: ShellText;
  how: 'replace' | 'append' | 'edit' | 'delete';
  movedTo?: ShellText;
  /** What is written, if the line holds it. */
  content?: ShellText;
  /** The line holds code that goes into the file, though perhaps not word for word. */
  holdsCode?: boolean;
  /** It takes place even if the program then fails. */
  isRedirect?: boolean;
  /** Even a program that succeeds may have left the file alone. */
  isDoubtful?: boolean;
}

type Reader = (invocation: Invocation) => Write[];

const PATH_OPTION = /^-(?:literalpath|path|filepath)$/i;
const VALUED_OPTION = new RegExp(
  '^-(?:literalpath|path|filepath|value|inputobject|encoding|destination|newname|itemtype|' +
    'erroraction|filter|include|exclude|width|name|delimiter)$',
  'i',
);
const REWRITES = new RegExp(
  '^(?:(?:black|isort|rustfmt|patch|cargo fmt|go fmt|ruff format|git (?:apply|am))' +
    '(?!.* --(?:check|diff|cached|dry-run|version))|' +
    '(?:prettier|biome|eslint|ruff|gofmt|clang-format|rubocop) (?:.* )?(?:--write|--fix|-w|-i|-a))' +
    '(?: |$)',
);

/** What a program prints, where that is only what the line gave it. */
function printedBy(invocation: Invocation | undefined): ShellText | undefined {
  if (!invocation) return undefined;
  const { program, args, stdin, upstream } = invocation;
  if (program === 'cat') return operandsOf(invocation).length ? undefined : (stdin ?? printedBy(upstream));
  const [first, ...rest] = args;
  if (program === 'echo') return first?.text.startsWith('-') ? unsure('') : joinTexts(args, ' ');
  if (program !== 'printf' || !first) return undefined;
  if (/^%s(?:\\n|\n)$/.test(first.text)) return joinTexts(rest, '\n');
  return /%|\\[^n]/.test(first.text) ? unsure('') : { ...first, text: first.text.replaceAll('\\n', '\n') };
}

const written = (file: ShellText | undefined, appends: boolean, content: ShellText | undefined): Write => ({
  file,
  how: appends ? 'append' : 'replace',
  content,
  holdsCode: content !== undefined,
});

/** `mv a.ts lib` and `mv a b c/` put each file into the folder. */
function destinations(sources: ShellText[], target: ShellText | undefined): [from: ShellText, to: ShellText][] {
  if (!target) return [];
  const hasExtension = ({ text }: ShellText): boolean => /[^\\/]\.\w+$/.test(text);
  return sources.map((source) => {
    const name = { ...source, text: source.text.split(/[\\/]/).findLast(Boolean) ?? '' };
    const dropsExtension = name.text.startsWith(`${target.text.split(/[\\/]/).at(-1)}.`);
    const isFolder =
      sources.length > 1 ||
      /[\\/]$|^\.\.?$/.test(target.text) ||
      (hasExtension(source) && !/\.\w+$|file$|(?:^|[\\/])[A-Z]{4,}$/.test(target.text) && !dropsExtension);
    return [source, isFolder ? joinTexts([target, name], '/') : target];
  });
}

/** PowerShell takes each of these by name or by its place, and a POSIX program by its place. */
function namedOrPlaced(invocation: Invocation, second: RegExp): { files: ShellText[]; other: ShellText | undefined } {
  const operands = operandsOf(invocation, VALUED_OPTION);
  const named = optionValue(invocation, PATH_OPTION);
  const other = optionValue(invocation, second) ?? (named || operands.length > 1 ? operands.pop() : undefined);
  return { files: named ? [named, ...operands] : operands, other };
}

function transfers(invocation: Invocation): [from: ShellText, to: ShellText][] {
  const { files, other } = namedOrPlaced(invocation, /^-(?:destination|t)$/i);
  return destinations(
    files.filter((file) => file !== other),
    other,
  );
}

const moved: Reader = (invocation) => transfers(invocation).map(([file, movedTo]) => ({ file, how: 'edit', movedTo }));
const copied: Reader = (invocation) => transfers(invocation).map(([, file]) => ({ file, how: 'replace' }));

const removed: Reader = (invocation) =>
  present([optionValue(invocation, PATH_OPTION), ...operandsOf(invocation, VALUED_OPTION)]).map((file) => ({
    file,
    how: 'delete',
  }));

const renamed: Reader = (invocation) => {
  const {
    files: [file],
    other,
  } = namedOrPlaced(invocation, /^-newname$/i);
  if (!file || !other) return [];
  return [{ file, how: 'edit', movedTo: joinTexts([{ ...file, text: file.text.replace(/[^\\/]*$/, '') }, other]) }];
};

const filled: Reader = (invocation) => {
  const {
    files: [file],
    other,
  } = namedOrPlaced(invocation, /^-(?:value|inputobject)$/i);
  const appends = /^(?:add-content|ac)$/.test(invocation.program) || hasOption(invocation, /^-append$/i);
  return [{ ...written(file, appends, other ?? invocation.stdin), holdsCode: true }];
};

const teed: Reader = (invocation) => {
  const content = invocation.stdin ?? printedBy(invocation.upstream);
  return operandsOf(invocation).map((file) => written(file, hasOption(invocation, /^-a|^--append$/i), content));
};

/** The first operand is the script, unless an option gave one. BSD's `sed -i ''` has an empty suffix. */
const editedInPlace: Reader = (invocation) => {
  if (!hasOption(invocation, /^-[aEelnprsuwz\d]{0,5}i|^--in-place/)) return [];
  const script = /^-[a-zA-Z\d]{0,4}[ef]$|^--expression$/;
  const operands = operandsOf(invocation, script).filter(({ text }) => text !== '');
  const files = hasOption(invocation, script) ? operands : operands.slice(1);
  return (files.length ? files : [undefined]).map((file) => ({ file, how: 'edit', holdsCode: true }));
};

const byGit: Reader = (invocation) => {
  const elsewhere = invocation.args[0]?.text === '-C' ? invocation.args[1] : undefined;
  const inFolder = (file: ShellText | undefined): ShellText | undefined =>
    file && elsewhere && joinTexts([elsewhere, file], '/');
  if (elsewhere)
    return byGit({ ...invocation, args: invocation.args.slice(2) }).map((write) => ({
      ...write,
      file: inFolder(write.file),
      movedTo: inFolder(write.movedTo),
    }));
  const [verb, ...args] = invocation.args;
  const rest = { ...invocation, args };
  if (hasOption(rest, /^--(?:cached|dry-run)$/) || (hasOption(rest, /^--staged$/) && !hasOption(rest, /^--worktree$/)))
    return [];
  if (verb?.text === 'mv') return moved(rest);
  if (verb?.text === 'rm') return removed(rest);
  const dashes = args.findIndex(({ text }) => text === '--');
  const restored =
    verb?.text === 'restore'
      ? operandsOf(rest, /^(?:-s|--source)$/)
      : verb?.text === 'checkout' && dashes >= 0
        ? args.slice(dashes + 1)
        : [];
  return restored.map((file) => ({ file: file.text === '.' ? undefined : file, how: 'edit' }));
};

const downloaded =
  (option: RegExp): Reader =>
  (invocation) =>
    present([optionValue(invocation, option)]).flatMap((file) => (file.text === '-' ? [] : { file, how: 'replace' }));

const created: Reader = (invocation) =>
  /^(?:directory|junction|symboliclink)$/i.test(optionValue(invocation, /^-(?:item)?type$/i)?.text ?? '')
    ? []
    : filled(invocation);

const READERS: [program: RegExp, read: Reader][] = [
  [/^(?:mv|move|move-item|mi|\[file\]::move)$/, moved],
  [/^(?:cp|copy|copy-item)$/, copied],
  [/^\[file\]::copy$/, ({ args: [, file] }) => [{ file, how: 'replace' }]],
  [/^(?:rm|unlink|del|remove-item|ri|\[file\]::delete)$/, removed],
  [/^(?:rename-item|ren)$/, renamed],
  [/^(?:set-content|add-content|ac|out-file|export-csv|tee-object)$/, filled],
  [/^(?:new-item|ni)$/, created],
  [
    /^\[file\]::(?:write|append)all/,
    ({ program, args: [file, content] }) => [written(file, program.includes('append'), content)],
  ],
  [/^tee$/, teed],
  [/^(?:g?sed|perl)$/, editedInPlace],
  [
    /^touch$/,
    (invocation) => operandsOf(invocation, /^-[tdr]$/).map((file) => ({ file, how: 'edit', isDoubtful: true })),
  ],
  [/^git$/, byGit],
  [/^curl$/, downloaded(/^(?:-[a-zA-Z]{0,4}o|--output)$/)],
  [/^wget$/, downloaded(/^-q?O$/)],
  [/^(?:invoke-webrequest|iwr)$/, downloaded(/^-outfile$/i)],
  [/^(?:python|node)$/, inlineWrites],
];

function ownWrites(invocation: Invocation): Write[] {
  const { program, args, stdin, upstream } = invocation;
  const wording = [program, ...textsOf(args.slice(0, 20))].join(' ');
  if (REWRITES.test(wording)) return [{ how: 'edit', holdsCode: Boolean(stdin ?? upstream) }];
  if (program === 'xargs' || program === 'find')
    return / (?:-delete|rm|mv|(?:sed|perl) -\w*i)\b/.test(wording)
      ? [{ how: 'edit', holdsCode: / (?:sed|perl) /.test(wording) }]
      : [];
  return READERS.find(([pattern]) => pattern.test(program))?.[1](invocation) ?? [];
}

export function writesOf(invocation: Invocation): Write[] {
  const redirected = invocation.redirects.map(({ target, appends }) => ({
    ...written(target, appends, printedBy(invocation)),
    isRedirect: true,
  }));
  return [...ownWrites(invocation), ...redirected].filter(({ file }) => !file || isFile(file));
}
