// What `publish` adds: traces that tie a thread to one repository or request.

import { UUID } from '../../common/ids.js';
import type { Detector, Scan } from '../detector.js';
import { anyOf, re } from '../pattern.js';

const IN_QUERY = re`[^\s#"'<>\x60)\]]`;
/** An undone `%20` is a space like any other. A further parameter shows that the query goes on after it. */
const SPACED_VALUE = re`(?: [^\s#"'<>\x60&]{1,100}){1,12}&[\w.[\]-]{1,60}=${IN_QUERY}{0,2000}`;
const SHORT_COMMIT = /(?<=\b[Cc]ommit[ `]{1,2}|\[[\w./-]{1,80} |HEAD is now at )[0-9a-f]{7,12}\b/g;
const ANY_SHORT_HASH = /\b(?=[a-f]{0,11}\d)[0-9a-f]{7,12}\b/g;
const BEFORE_THREAD_ID = anyOf(
  re`(?:thread|session|conversation)[ _-]?id[\\"'\x60:=* ]{1,8}`,
  re`rollout-[\dT-]{11,20}`,
  'resume ',
  'threads/',
);

function maskShortCommits({ text, hints, add }: Scan): undefined {
  const fromGit = /\b(?:git|gh) /.test(hints.command ?? text.slice(0, 4));
  for (const { 0: hash, index } of text.matchAll(fromGit ? ANY_SHORT_HASH : SHORT_COMMIT))
    add(index, index + hash.length, 'commit', 'commit');
}

export const TRACES: Detector[] = [
  {
    name: 'url-query',
    traces: true,
    triggers: ['://'],
    pattern: re`://[^\s?"'<>\x60]{1,2000}\?(${IN_QUERY}{1,4000}(?:${SPACED_VALUE}){0,20})`,
    kind: 'query',
    rule: 'url-query',
    example: 'https://example.com/find?«q=heron&page=2»#top',
    counterExample: 'Is it https://example.com/find?',
  },
  {
    name: 'request-query',
    traces: true,
    triggers: ['get /', 'post /', 'put /', 'patch /', 'delete /', 'head /'],
    pattern: re`[A-Z]{3,6} /[^\s?"'<>\x60]{0,2000}\?(${IN_QUERY}{1,4000})`,
    kind: 'query',
    rule: 'url-query',
    example: 'GET /find?«q=heron» HTTP/1.1',
    counterExample: 'GET /find HTTP/1.1',
  },
  {
    name: 'full-commit',
    traces: true,
    triggers: [],
    pattern: re`\b([0-9a-f]{40})\b`,
    kind: 'commit',
    rule: 'commit',
    example: 'at «{hex:40}»',
    counterExample: 'at {hex:64}',
  },
  {
    name: 'short-commit',
    traces: true,
    triggers: [],
    at: maskShortCommits,
    example: ['«4{hex:6}» Round each line', { command: 'git log --oneline' }],
    counterExample: ['4{hex:6} Round each line', { command: 'cat notes' }],
  },
  {
    name: 'thread-id',
    traces: true,
    triggers: ['thread', 'session', 'conversation', 'rollout-', 'resume '],
    pattern: `${BEFORE_THREAD_ID}(${UUID})`,
    flags: 'i',
    kind: 'thread-id',
    rule: 'thread-id',
    example: 'thread_id=«{hex:8}-{hex:4}-7{hex:3}-8{hex:3}-{hex:12}»',
    counterExample: 'order_id={hex:8}-{hex:4}-7{hex:3}-8{hex:3}-{hex:12}',
  },
];
