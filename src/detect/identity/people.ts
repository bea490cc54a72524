// People's names, by the places where they stand.

import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { isCoined, isDictionaryWord } from '../text/vocabulary.js';
import { isSharedAccount, isWellKnownCompany } from './common.js';

/** Letters of any script. Unicode's own classes take milliseconds to compile, in each pattern anew. */
const LETTER = re`A-Za-z\xc0-\u1fff\u3040-\ud7af`;
const NAME_PART = `[${LETTER}][${LETTER}.'’-]{0,30}(?<!')`;
const FULL_NAME = `(${NAME_PART}(?: ${NAME_PART}){0,4})`;
export const CAPITALISED = re`[A-Z\xc0-\xde\u0100-\u042f](?:[${LETTER}'’-]{1,30}(?<!')|\.)`;
const PARTICLE = anyWord('van von de der den da di du del la le bin al dos');
const FURTHER_PART = re`(?: (?:${PARTICLE} ){0,2}(?!All\b)${CAPITALISED})`;
/** Where no address or quote shows the end of a name, its capitals must. */
export const PROPER_NAME = re`(${CAPITALISED}${FURTHER_PART}{1,3}|[\u3400-\ud7af]{2,4})`;
const NAME_END = re`(?=[ \t]{0,2}(?:[\r\n"'<(,;*|]|$)|\.(?:\s|$)| and | All )`;
const NAMED = PROPER_NAME + NAME_END;
/** A citation lists its authors, or has BibTeX's braces. They are public, and nobody of the thread's. */
const NO_CITATION = re`(?<!author ?= ?\{)(?![^\n"'<]{1,40},\s{1,4}${CAPITALISED} ${CAPITALISED})`;
const ORGANISATION = lazy(
  re`\b${anyWord(`
    inc ltd llc gmbh corp corporation company co foundation project team authors? contributors? developers community
    maintainers group labs? software systems technologies university institute studios? games consortium the your name
    doe unknown license holders? bot reserved`)}\b|公司|团队|会社`,
  'i',
);
const CREDIT = re`(?:[Aa]uthor|AUTHOR|[Mm]aintainer|[Cc]ontributor|[Dd]eveloper(?=s?>))s?(?:__)?`;
/** From a field's name into a list or a record, if it holds one, and on to the name. */
const INTO_FIELD = re`["']?[ \t]{0,20}[:=>][\s[{-]{0,24}(?:["'<]?name["']? ?[:=>] ?)?["']?`;
const CREDITED = anyOf(CREDIT + INTO_FIELD, re`(?<=@)author:? {1,8}`, `committer${INTO_FIELD}`);
const NAME_PARAMETER = '(?<=[?&](?:[Dd]isplay|[Ff]ull|[Ff]irst|[Ll]ast)_?)[Nn]ame=';
const CERTIFICATE_KIND = anyWord(re`Apple\s(?:Development|Distribution) iPhone\s\w{9,12} Developer\sID\s\w{9,11}`);
const OWNER_LABEL = anyWord(re`Registered\s?Owner User\sName Account\s[Hh]older Card\s?[Hh]older`);
const LOGIN = re`([a-z][\w.-]{2,30})`;
const AGO = re`\d{1,2} [a-z]{3,7} ago\b`;
const COPYRIGHT = re`Copyright:? (?:\([cC]\) |© )?(?:\d{4}(?:[-–, ]{1,3}(?:\d{2,4}|present)){0,4},? )`;

export const isPerson = (name: string): boolean =>
  !ORGANISATION().test(name) &&
  !/[a-z] (?:AI|ML|NLP|AG|BV|SA|SAS|AB)$/.test(name) &&
  !isSharedAccount(name) &&
  !isWellKnownCompany(name.split(' ')[0] ?? '') &&
  !/^(?:Claude Code|Codex|Copilot)\b/.test(name);

const AS_AUTHOR = { kind: 'name', rule: 'git-author', accept: isPerson };
/** What is credited may be a product or a firm, so only the whole of such a name spreads. */
const AS_CREDIT = { kind: 'name', rule: 'credit', accept: isPerson };

function maskShortlog({ text, hints, add }: Scan): undefined {
  if (!hints.command?.includes('git shortlog')) return;
  for (const { 1: lead = '', 2: name = '', index } of text.matchAll(/^( {1,8}\d+\t)([^\n<]{0,60}[^\s<])/gm))
    if (isPerson(name)) add(index + lead.length, index + lead.length + name.length, 'name', 'git-author');
}

export const PEOPLE: Detector[] = [
  {
    name: 'commit-author',
    triggers: ['author', 'commit', '-by:', 'tagger'],
    pattern: re`(?:(?:author|commit(?:ter)?|tagger)"?:?|-by:)[ \t]{1,8}"?${FULL_NAME} <[^\s>]{1,100}@`,
    flags: 'i',
    ...AS_AUTHOR,
    example: 'Author: «{word}» <me@example.com>',
    counterExample: 'Author: see the list <below>',
  },
  {
    name: 'commit-trailer',
    triggers: ['-by: '],
    pattern: re`(?<=[a-z]{3})-by: ${PROPER_NAME}(?=\r?\n|$)`,
    ...AS_AUTHOR,
    example: 'Reviewed-by: «{Word} {Word}»\n',
    counterExample: 'X-Powered-By: Phusion Passenger\n',
  },
  {
    name: 'dated-commit',
    triggers: [' ago'],
    pattern: re` ago(?<=(?:^|\n)[*| ]{0,9}[\da-f]{7,40} (?:[^\n]{0,120}[-(|] ?)?${PROPER_NAME}(?:,| \|| -)? \(?${AGO})`,
    ...AS_CREDIT,
    example: '{hex:7} Round each line («{Word} {Word}», 2 days ago)',
    counterExample: '{hex:7} Round each line (2 days ago)',
  },
  {
    name: 'account-record',
    triggers: [':x:', '"login":'],
    pattern: anyOf(re`:x:\d{4,10}:\d{1,10}:${PROPER_NAME}[,:]`, re`"login":[^{}]{1,1500}?"name": ?"${PROPER_NAME}"`),
    ...AS_AUTHOR,
    example: 'ci:x:1000:1000:«{Word} {Word}»,,,:/srv {"login": "ci", "name": "«{Word} {Word}»"}',
    counterExample: 'list:x:38:38:Mailing List Manager:/var/list',
  },
  {
    name: 'registered-owner',
    triggers: [
      'registered',
      'user name:',
      'account holder',
      'cardholder',
      'card holder',
      'apple d',
      'iphone d',
      'developer id ',
    ],
    pattern: re`${anyOf(OWNER_LABEL, CERTIFICATE_KIND)} {0,20}: {1,30}${NAMED}`,
    ...AS_AUTHOR,
    example: '"Apple Development: «{Word} {Word}» ({upper:10})"',
    counterExample: 'Registered Owner:   Windows User Name',
  },
  {
    name: 'git-user-name',
    triggers: ['user.name', '_author_name', '_committer_name'],
    pattern: re`(?:user\.name(?: ?= ?["']?| ["'])|_(?:AUTHOR|COMMITTER)_NAME=["']?)${FULL_NAME}`,
    ...AS_AUTHOR,
    accept: (name) => isPerson(name) && /^[A-Z]|[^\0-\x7f]/.test(name),
    example: 'git config user.name "«{Word} {Word}»"',
    counterExample: 'git config user.name "Your Name"',
  },
  {
    name: 'blame',
    triggers: [' (', '\t('],
    pattern: re`(?<=[0-9a-f]{7}(?: \S{1,200})?)\s\(${FULL_NAME} {1,40}\d{4}-\d\d-\d\d `,
    ...AS_AUTHOR,
    accept: (name) => name !== 'Not Committed Yet',
    example: '{hex:8} («{Word} {Word}» 2025-11-03 8) return',
    counterExample: '00000000 (Not Committed Yet 2025-11-03 8) return',
  },
  {
    name: 'git-user-section',
    triggers: ['[user]'],
    pattern: re`\[user\][^[]{0,200}?\bname ?= ?"?${FULL_NAME}`,
    ...AS_AUTHOR,
    example: '[user]\n\tname = «{Word} {Word}»\n',
    counterExample: '[user]\n[remote]\n\tname = origin\n',
  },
  {
    name: 'reflog',
    triggers: ['> 1'],
    pattern: re`(?<=[\da-f]{40} ${FULL_NAME} <[^\s<>]{1,100})> 1\d{9} `,
    ...AS_AUTHOR,
    example: '{hex:40} «{word}» <me@example.com> 1784776619 +0800',
    counterExample: 'if size <limit> 1784776619 ',
  },
  {
    name: 'shortlog',
    triggers: [],
    at: maskShortlog,
    example: ['    12\t«{Word} {Word}»\n', { command: 'git shortlog -sn' }],
    counterExample: ['    12\tRelease Notes\n', { command: 'cat -n README' }],
  },
  {
    name: 'author-field',
    triggers: ['author', 'maintainer', 'contributor', 'developer', 'committer'],
    pattern: CREDITED + NO_CITATION + NAMED,
    ...AS_AUTHOR,
    example: 'authors = [{ name = "«{Word} {Word}»" }]',
    counterExample: '"author": "The Shop Authors"\nAuthors: {Word} {Word}, {Word} {Word}\nauthor={{Word} {Word}, and',
  },
  {
    name: 'author-login',
    triggers: ['@author ', ' | 20'],
    pattern: anyOf(re`@author {1,8}${LOGIN}(?=[ \t]{0,8}(?:[\r\n]|$))`, re`(?<=\br\d{1,7} \| ${LOGIN}) \| 20\d\d-`),
    kind: 'user',
    rule: 'account',
    accept: isPerson,
    example: ' * @author «{word}»\nr41 | «{word}» | 2026-03-02',
    counterExample: ' * @author admin\n',
  },
  {
    name: 'copyright',
    triggers: ['copyright', 'created by ', 'written by '],
    pattern: re`(?:${COPYRIGHT}(?:by )?|(?:Created|Written) by )${PROPER_NAME}(?: on \d|${NAME_END})`,
    ...AS_CREDIT,
    example: 'Copyright (c) 2026 «{Word} {Word}»',
    counterExample: 'Copyright (C) 2007 Free Software Foundation, Inc.',
  },
  {
    name: 'mailbox-name',
    triggers: [' <'],
    pattern: re` <(?=[\w.+-]{1,64}@[\w-]{1,60}\.)(?<=(?:^|[\n,(\["']|(?:To|From|Cc): |, |\] )${PROPER_NAME}"? <)`,
    ...AS_CREDIT,
    example: 'To: «{Word} {Word}» <me@example.com>',
    counterExample: 'To: Support Team <help@example.com>',
  },
  {
    name: 'introduction',
    triggers: ['my name is ', 'full name', 'full_name', 'fullname', 'real name', 'real_name', 'realname'],
    pattern: re`(?:[Mm]y name is |(?:[Ff]ull|[Rr]eal)[ _]?[Nn]ame["']? ?[:=]\s{0,4}["']?)${NAMED}`,
    ...AS_CREDIT,
    example: 'My name is «{Word} {Word}», and I',
    counterExample: '"fullName": "Full Name"',
  },
  {
    name: 'name-in-query',
    triggers: ['name='],
    pattern: re`${NAME_PARAMETER}(${CAPITALISED}(?:,?[ +]${CAPITALISED}){0,3})`,
    ...AS_CREDIT,
    example: '/picture?displayname=«{Word}, {Word}»&size=64',
    counterExample: '/files?name={Word}&size=64',
  },
];

/** A label, a title or a product is mostly words that a dictionary has. A person's name is mostly not. */
export function isSomebody(name: string): boolean {
  const parts = name.split(' ').filter((part) => /^\p{Lu}/u.test(part) && !part.endsWith('.'));
  const isSpelledAsName =
    parts.every((part) => /^\p{Lu}[\p{Ll}'’]+(?:[-'’]?\p{Lu}\p{Ll}+)?$/u.test(part)) || name === name.toUpperCase();
  const unknown = parts.filter((part) => !isDictionaryWord(part));
  const isMostlyUnknown = unknown.length > parts.length / 2 || (parts.length === 2 && isCoined(parts[1] ?? ''));
  return isSpelledAsName && isMostlyUnknown && isPerson(name);
}
