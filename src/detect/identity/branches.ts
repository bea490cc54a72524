// The branches that git names. A branch is often called after a customer or a ticket.

import type { Detector, Scan } from '../detector.js';
import { anyOf, re } from '../pattern.js';

const USUAL = new RegExp(
  '^(?:main|master|trunk|develop(?:ment)?|dev|staging|stable|production|prod|release|next|gh-pages|' +
    String.raw`HEAD|origin|upstream|v?\d[\d.x]*|branch)$`,
);
const REMOTE = '(?:origin|upstream)';
const LETTER = re`\w\xc0-\ud7af`;
/** git allows no ".." in a name: there one end of a range stops. */
const ONE_NAME = re`["'\x60]?([${LETTER}](?:[${LETTER}/+-]|\.(?!\.)){0,120}(?<![./]))`;
const NAME = re`${ONE_NAME}(?:\.{2,3}(?:${REMOTE}/)?${ONE_NAME})?`;
const OPTIONS = '(?: -[\\w-]+)*';
const IN_COMMAND = anyOf(
  re`(?:checkout|switch|worktree add(?: \S+)?)${OPTIONS} -[bBcC]`,
  re`(?:switch|merge|rebase|branch)(?!.{0,20}--(?:list|contains|format|sort))${OPTIONS}`,
  re`(?:push|pull|fetch)${OPTIONS} ${REMOTE}${OPTIONS}`,
);
const IN_MESSAGE = anyOf(
  re`(?<=\b(?:On|to|to a new|Merge|Deleted|local|remote|remote-tracking|Reset|WIP on) )branch`,
  re`branch(?= '[^']+' set up)`,
  re`(?<=\[new )branch\] +`,
);
const LISTS_BRANCHES = /\bgit (?:-C \S+ )?(?:branch\b|rev-parse --abbrev-ref|symbolic-ref --short)/;

export const isUsualBranch = (name: string): boolean =>
  USUAL.test(name.replace(/^(?:remotes\/)?(?:origin|upstream)\//, ''));

function maskListed({ text, hints: { command = '' }, add }: Scan): undefined {
  if (!LISTS_BRANCHES.test(command.slice(0, 2000))) return;
  // Among the output of other commands, only git's own indentation shows a branch.
  const line = /[;&\n]/.test(command.replace(/^cd \S+ && /, ''))
    ? /^[*+ ] ([\w][\w./+-]*)(?= +[\da-f]{7}|\r?$)/dgm
    : /^[*+ ]{0,2}([^\s(:]+)(?= +[\da-f]{7}| ->|\r?$)/dgm;
  for (const { 1: name = '', indices } of text.matchAll(line))
    if (indices?.[1] && !isUsualBranch(name)) add(...indices[1], 'branch', 'branch');
}

const AS_BRANCH = {
  traces: true,
  kind: 'branch',
  rule: 'branch',
  accept: (name: string) => !isUsualBranch(name),
} as const;

export const BRANCHES: Detector[] = [
  {
    name: 'branch-in-command',
    triggers: ['git ', '--head '],
    pattern: anyOf(re`(?<=(?:^|[\n;&|("'\x60$]) ?)git ${IN_COMMAND} ${NAME}`, `--head ${NAME}`),
    ...AS_BRANCH,
    example: 'git checkout -b «fix/{word}» && git push -u origin «{word}»',
    counterExample: 'git switch main, then let git merge them',
  },
  {
    name: 'branch-in-message',
    triggers: ['branch'],
    pattern: re`${IN_MESSAGE}(?: (?=['"]|\S+(?:\r?\n|$| \(was))|(?<= ))${NAME}`,
    ...AS_BRANCH,
    example: "On branch «{word}»\nSwitched to a new branch '«fix/{word}»'",
    counterExample: 'On branch main\nhow to branch out early',
  },
  {
    name: 'branch-as-reference',
    triggers: ['origin/', 'upstream/', 'refs/heads/', 'head -> ', '...origin/'],
    pattern: anyOf(
      re`(?<![\w-]|(?<!remotes)/)(?:${REMOTE}/|HEAD -> )${NAME}`,
      `refs/heads/${NAME}`,
      re`(?<=## ${ONE_NAME})\.\.\.`,
    ),
    ...AS_BRANCH,
    example: '(HEAD -> «{word}», origin/«{word}») git log origin/main..«{word}»',
    counterExample: 'origin/main...main and cross-origin/policy',
  },
  {
    name: 'branch-of-commit',
    triggers: ['] '],
    pattern: re`\] (?<=(?:^|\n)\[${ONE_NAME}(?: \(root-commit\))? [\da-f]{7,12}\] )`,
    ...AS_BRANCH,
    example: '[«{word}» {hex:7}] Round each line',
    counterExample: '[main {hex:7}] Round each line',
  },
  {
    name: 'branch-list',
    traces: true,
    triggers: [],
    at: maskListed,
    example: ['  main\n* «{word}»\n', { command: 'git branch' }],
    counterExample: ['  main\n* {word}\n', { command: 'cat notes.md' }],
  },
];
