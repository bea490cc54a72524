// Evidence in a text that a word is private. Each row's pattern has the word as its first group that matched.

import { words } from '../../common/lists.js';
import { isExampleHost, isWellKnownHost } from '../../detect/identity/common.js';
import { anyText } from '../../detect/pattern.js';
import { isOrdinary, isOrdinaryWord, isRareWord, isWellKnown, partsOf } from '../../detect/text/vocabulary.js';

export type SuspectKind = 'name' | 'company' | 'project' | 'host';

export interface Clue {
  kind: SuspectKind;
  /** Completes "38 times · …". */
  why: string;
  /** About 10 where it nearly always marks something private, and 1 where it seldom does. */
  weight: number;
  /** Its capitals are all that speaks for it, so it counts only if the conversation mostly writes them. */
  restsOnCapitals?: true;
}

/** `prose` is what the author and Codex said, without code. `conversation` adds what the author pasted as code. */
export type Scope = 'prompts' | 'prose' | 'conversation' | 'everything';

export interface ClueRow extends Clue {
  scope: Scope;
  /** The pattern runs only on a text that this finds something in. */
  trigger?: RegExp;
  pattern: RegExp;
  accepts(word: string): boolean;
  /** `«»` marks the word. */
  example: string;
  /** A near miss, which it leaves alone. */
  counterExample: string;
}

const re = (parts: TemplateStringsArray, ...values: string[]): RegExp => new RegExp(String.raw(parts, ...values), 'gu');
const inParts = (...parts: string[]): RegExp => re`${parts.join('')}`;

const START = String.raw`(?<![\p{Script=Latin}\d_./\\@-])`;
const END = String.raw`(?![\p{Script=Latin}\d_(/\\]|\.\w)`;
const PROPER = String.raw`\p{Lu}\p{Ll}{1,20}`;
const PERSON = `${PROPER}(?:[ -]${PROPER}){0,2}`;
const BRAND = String.raw`\p{Lu}[\p{Script=Latin}\d&-]{1,30}`;
const BRANDS = `${BRAND}(?: ${BRAND}){0,2}`;
const HAN_NAME = String.raw`[\p{Script=Han}\p{Script=Katakana}ー]{2,12}`;
const LEGAL_FORM = String.raw`(?:Ltd|Limited|Inc|LLC|LLP|GmbH|Corp|Corporation|Pty|PLC|SAS|SARL|Oy|B\.V|S\.A|Co\.,)\b`;
const HOST = String.raw`(?:[a-z0-9][a-z0-9-]{0,60}\.){1,6}[a-z]{2,12}`;
const INNER_NAME =
  String.raw`(?:git(?:lab)?|wiki|jira|ci|vpn|intranet|staging|internal|corp)\.|` +
  String.raw`[a-z\d.-]{1,200}\.(?:internal|corp|lan|local)\b`;
const TRACKER_PATH = String.raw`[\w.:/-]{1,200}/(?:(?:issues|tickets|merge_requests)/\d|browse/[A-Z]{2,10}-\d)`;
/** Where a site speaks to everybody. */
const PUBLIC_HOST = /^(?:docs?|developers?|blog|learn|images?|img|cdn|static|assets)\d?\./;
/** Each gives a customer a host of its own. */
const HOSTED_SERVICE = anyText(
  words(`
    atlassian.net slack.com sharepoint.com onmicrosoft.com zendesk.com freshdesk.com okta.com auth0.com jfrog.io
    my.salesforce.com service-now.com myshopify.com azurecr.io notion.site backlog.com backlog.jp
    cybozu.com feishu.cn`),
);
const KANJI_NAME = String.raw`[\p{Script=Han}\p{Script=Katakana}]{2,5}`;
/** The same signs end words for "everyone", "customer", "specification" and "director". */
const JAPANESE_TITLE = '(?<![皆客仕同多模一各異態役]) ?(?:さん|様(?![々子式])|氏(?!名)|部長|課長|社長)';
const CHINESE_SURNAME = '[王李张刘陈杨黄赵周吴徐孙朱胡郭林罗郑梁谢宋唐韩冯邓曹彭]';
const ADDRESSED = [
  String.raw`\b(?:Mr|Mrs|Ms|Dr|Prof|Herr|Frau|Mme|Sra?)\.? (${PERSON})`,
  String.raw`${START}(${PERSON})(?:\s{0,4}(?:さん|様|님)|-san\b)`,
  String.raw`(?<![\p{Script=Han}\p{Script=Katakana}ー])(${KANJI_NAME})${JAPANESE_TITLE}`,
  String.raw`(\p{Script=Hangul}{2,4}) ?(?:님|씨)(?!\p{Script=Hangul}{2})`,
  String.raw`(${CHINESE_SURNAME}\p{Script=Han}{0,2}?(?:先生|女士|老师|经理|总监))`,
].join('|');
const COMPANY = [
  `${START}(${BRANDS}),? ${LEGAL_FORM}`,
  `(${HAN_NAME}?)(?:股份)?有限(?:责任)?公司`,
  `株式会社 ?(${HAN_NAME})|(${HAN_NAME})株式会社`,
  String.raw`주식회사 ?(\p{Script=Hangul}{2,12})`,
  // Japanese names a customer's company, and then the person.
  String.raw`([\p{Script=Katakana}ー]{3,12})[ の]\p{Script=Han}{2,4} ?様(?<![仕同多模]様)`,
].join('|');

const isUnusual = (name: string): boolean => !isOrdinary(name);
const isUnknown = (name: string): boolean => isUnusual(name) && !partsOf(name).some(isWellKnown);
const isNoWord = (word: string): boolean =>
  /[aeiouy\x80-\uffff]/i.test(word) && !isOrdinaryWord(word) && !isRareWord(word);
const hasNoWord = (name: string): boolean => partsOf(name).every(isNoWord);

export const isUncommonHost = (host: string): boolean =>
  !isWellKnownHost(host) && !isExampleHost(host) && !host.split('.').slice(-3).some(isWellKnown);

export const CLUE_ROWS: ClueRow[] = [
  {
    kind: 'company',
    why: 'stands where a company’s name does',
    weight: 6,
    scope: 'everything',
    trigger: re`[ ,]${LEGAL_FORM}|公司|会社|회사|様`,
    pattern: re`${COMPANY}`,
    accepts: (name) => !partsOf(name).some(isWellKnown) && (name.includes(' ') || isUnusual(name)),
    example: 'invoiced to «Harbourline Freight» Ltd in May',
    counterExample: 'a trademark of Oracle Corporation',
  },
  {
    kind: 'name',
    why: 'named as an author or a holder of copyright',
    weight: 4,
    scope: 'everything',
    trigger: /uthor|opyright|©|aintainer|作者/g,
    pattern: inParts(
      String.raw`(?:(?:[Cc]opyright(?: \([cC]\)| ©)?|©) ?(?:\d{4}(?:[-–, ]{1,3}\w{4,7})?,? )|`,
      String.raw`(?:@author |\b(?:[Aa]uthors?|[Mm]aintainer|作者)["']?\s?[:=：] ?["']?))`,
      String.raw`(${BRANDS}|${HAN_NAME}|[a-z][a-z\d]{3,20}(?=["'\r\n]))`,
    ),
    accepts: isUnknown,
    example: '// Copyright 2025 «Okafor»',
    counterExample: '// Copyright 2025 Google',
  },
  {
    kind: 'name',
    why: 'addressed as a person',
    weight: 7,
    scope: 'conversation',
    pattern: re`${ADDRESSED}`,
    accepts: (name) => !/^(?:ユーザー?|사용자|고객|선생)$/.test(name),
    example: 'as Dr. «Okafor» put it',
    counterExample: '皆さん、基本仕様を見て',
  },
  {
    kind: 'name',
    why: 'stands where a person’s name does',
    weight: 6,
    scope: 'prose',
    pattern: inParts(
      String.raw`(?:\b(?:by|[Aa]sk|asked|[Tt]ell|told|cc|[Pp]ing|[Tt]hanks,?|[Rr]egards,|[Cc]heers,|[Hh]i|[Dd]ear|`,
      String.raw`colleague|boss|manager|client|customer)\s)(${PERSON})${END}|`,
      `${START}(${PERSON}) (?:said|says|wrote|asked|asks|wants|thinks|told|`,
      String.raw`reported|mentioned|suggested|approved|prefers)\b`,
    ),
    accepts: (name) => isUnknown(name) && !isOrdinaryWord(partsOf(name).at(-1) ?? ''),
    example: 'ask «Dana Okafor» about it',
    counterExample: 'sorted by Date, then ask Codex',
  },
  {
    kind: 'name',
    why: 'mentioned with @',
    weight: 4,
    scope: 'prose',
    trigger: /@/g,
    pattern: re`(?<=^|[\s(])@([A-Za-z][A-Za-z\d-]{2,30})(?![\w/(-]|\.\w)`,
    accepts: isUnknown,
    example: 'cc @«dokafor» for the review',
    counterExample: 'install @types/node and add @override',
  },
  {
    kind: 'name',
    why: 'looks like a person’s name',
    weight: 4,
    restsOnCapitals: true,
    scope: 'prose',
    pattern: re`${START}(?=(${PROPER} ${PROPER})${END})`,
    accepts: hasNoWord,
    example: 'Then «Dana Okafor» left.',
    counterExample: 'Open Visual Studio, then send Pnn Snnn.',
  },
  {
    kind: 'name',
    why: 'written as a surname and a given name',
    weight: 6,
    scope: 'prompts',
    // As chats and mail programs head a message. A list would have more around it.
    pattern: re`(?<=^|[\n、]|[|:] )(${PROPER},\s{1,8}${PROPER})(?= ?(?:$|[\r\n(<;|]|\p{Lo}))`,
    accepts: hasNoWord,
    example: 'Pasted:\n«Okafor, Dana»\n09:12',
    counterExample: 'Print on Prusa, Voron, and others.\nThanks, Codex\n',
  },
  {
    kind: 'company',
    why: 'owns a repository that you linked',
    weight: 4,
    scope: 'prompts',
    pattern: re`\b(?:github\.com|gitlab\.com|gitee\.com|bitbucket\.org)/([A-Za-z][\w-]{2,38})/`,
    accepts: isUnknown,
    example: 'look at https://github.com/«harbourline»/till',
    counterExample: 'look at https://github.com/microsoft/playwright',
  },
  {
    kind: 'company',
    why: 'a customer’s name at a hosted service',
    weight: 7,
    scope: 'everything',
    trigger: re`\.${HOSTED_SERVICE}`,
    pattern: re`(?<![\w.-])([a-z][a-z\d-]{2,40}?)(?:-my)?\.${HOSTED_SERVICE}\b`,
    accepts: (name) => isUnknown(name) && !/^(?:your|my)/.test(name),
    example: 'see https://«harbourline».atlassian.net/wiki',
    counterExample: 'see https://api.slack.com and yourcompany.okta.com',
  },
  {
    kind: 'company',
    why: 'the owner’s part of a package name',
    weight: 2,
    scope: 'everything',
    trigger: /package |"name": ?"@|groupId>/g,
    pattern: inParts(
      String.raw`(?:\bpackage |<groupId>)(?:com|org|net|io|[a-z]{2})\.([a-z][a-z\d]{2,30})[.;<]|`,
      String.raw`"name": ?"@([a-z][a-z\d-]{2,30})/`,
    ),
    accepts: isUnknown,
    example: 'package com.«harbourline».billing;',
    counterExample: 'package com.google.common;',
  },
  {
    kind: 'host',
    why: 'looks like a host inside a company',
    weight: 7,
    scope: 'everything',
    trigger: /:\/\//g,
    pattern: re`://(?=${INNER_NAME})(${HOST})\b`,
    accepts: isUncommonHost,
    example: 'see https://«wiki.harbourline.fr»/tax',
    counterExample: 'see https://wiki.debian.org/Teams',
  },
  {
    kind: 'host',
    why: 'holds a ticket that the conversation links',
    weight: 6,
    scope: 'conversation',
    pattern: re`://(?=${TRACKER_PATH})(${HOST})\b`,
    accepts: isUncommonHost,
    example: 'fix https://«desk.harbourline.fr»/a/tickets/583',
    counterExample: 'see https://github.com/nodejs/node/issues/41',
  },
  {
    kind: 'host',
    why: 'a host that is not well known',
    weight: 3,
    scope: 'conversation',
    pattern: re`://(${HOST})\b|${START}((?:[a-z0-9-]{1,60}\.){1,5}(?:com|net|org|io|dev|cloud|ai))${END}`,
    accepts: (host) => isUncommonHost(host) && !PUBLIC_HOST.test(host),
    example: 'it runs on «harbourline.io» now',
    counterExample: 'see https://docs.harbourline.io and example.com',
  },
  {
    kind: 'name',
    why: 'no ordinary word or well-known product',
    weight: 1,
    restsOnCapitals: true,
    scope: 'prose',
    // Any word takes a capital at the start of a sentence.
    pattern: re`(?<=[\p{Ll},] |\p{Lo} ?)(\p{Lu}\p{Ll}{3,20})${END}`,
    accepts: isNoWord,
    example: 'orders from «Harbourline» differ',
    counterExample: 'Varje gång. It runs on Kubernetes with an Avatar.',
  },
];

/** The words that a row finds in a text, before `accepts` has judged them. */
export function* wordsOf({ trigger, pattern }: ClueRow, text: string): Generator<string> {
  if (trigger && text.search(trigger) < 0) return;
  for (const [, ...groups] of text.matchAll(pattern)) yield groups.find(Boolean) ?? '';
}
