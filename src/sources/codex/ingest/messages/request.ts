// Takes what the person sent out of the context that a client wrote into the same text.

import { codeTest } from '../../../../common/code-spans.js';
import { present } from '../../../../common/lists.js';
import type { Prompt } from '../../../../model/thread.js';
import { objects, parseJson, text } from '../../../storage/json.js';
import { between, enclosingTag } from './elements.js';

export type Request = Pick<Prompt<string>, 'text' | 'sender' | 'attachments'> & { preamble?: string };

/** New headings keep appearing, so context is known by its form: a heading or an element, and a marker after it. */
const CONTEXT_OPENING = /^\s*(?:#{1,3} |<[a-z])/i;
const REQUEST_MARKER = /^## My request(?: for Codex)?:/gm;
const SECTION_START = /^(?=#{1,2} [^\n]*:[ \t\r]*$|<(?:in-app|page-comment)[\w-]*[ >])/m;
const COMMENT_START = /^## (?:User )?Comment \d+[ \t\r]*$/m;
const COMMENT_WORDS = /^Comment:([\s\S]*)/m;
const ATTACHMENT = /^## ("?).{1,500}?\1: ((?:[a-z]:|[\\/~.]).*)$/gim;

/** An editor puts a mentioned file's whole text after the mention. That text may hold the closing tag too. */
const EMBEDDED_FILE = /\n?<context ref=[^\n]*>\n(?:(?!\n<context ref=)[\s\S])*\n?<\/context>/g;
const SENT_BY_PROGRAM = [
  /^Automation: [\s\S]*?\nAutomation ID:/,
  /^PLEASE IMPLEMENT THIS PLAN:\s/,
  /^The following is the Codex agent history/,
];
const TITLE_REQUEST = /^You are a helpful assistant\. You will be presented with a user prompt/;

/** The prompt of the thread that the IDE extension starts to name another. */
export const asksForTitle = (prompt: string | undefined): boolean => TITLE_REQUEST.test(prompt ?? '');

const REVIEWED_THREAD = />>> TRANSCRIPT (?:DELTA )?END\s+Reviewed Codex session id: ([0-9a-f-]{36})/g;

/** The thread that a request for an approval review is about. Its transcript comes first, and may quote another. */
export const reviewedThread = (prompt: string): string | undefined => [...prompt.matchAll(REVIEWED_THREAD)].at(-1)?.[1];

function commentsIn(section: string): string[] {
  const [heading = ''] = section.split('\n', 1);
  if (/annotations:/i.test(heading))
    return objects(parseJson(between(section, 'response-annotations'))).map(({ text: quoted, annotation }) =>
      [text(quoted)?.replace(/^/gm, '> '), text(annotation)].filter(Boolean).join('\n'),
    );
  if (!/comments:/i.test(heading)) return [];
  return section.split(COMMENT_START).flatMap((block) => COMMENT_WORDS.exec(block)?.[1]?.trim() || []);
}

/** A paste is named by its first words, which are context. Its file's name says less. */
function attachmentsIn(section: string): string[] {
  if (!/^# Files /.test(section)) return [];
  return [...section.matchAll(ATTACHMENT)].map(([line, quote, path = '']) =>
    quote ? (path.trim().split(/[\\/]/).at(-1) ?? '') : line.slice(3, -path.length - 2),
  );
}

/** The context may quote the marker, so the last one counts, unless the request quotes it in a fenced block. */
function requestMarker(whole: string): RegExpExecArray | undefined {
  const [first, ...later] = whole.matchAll(REQUEST_MARKER);
  if (!first) return undefined;
  const isCode = codeTest(whole.slice(first.index));
  const lastFence = Math.max(whole.lastIndexOf('\n```'), whole.lastIndexOf('\n~~~'));
  return later.filter(({ index }) => !isCode(index - first.index) || index > lastFence).at(-1) ?? first;
}

function afterContext(whole: string): Request | undefined {
  const marker = CONTEXT_OPENING.test(whole) ? requestMarker(whole) : undefined;
  if (!marker) return undefined;
  const preamble = whole.slice(0, marker.index).trim();
  const sections = preamble.split(SECTION_START);
  const request = fromWrapper(whole.slice(marker.index + marker[0].length).trim());
  const typed = [request.text, ...sections.flatMap(commentsIn)].filter(Boolean).join('\n\n');
  // File names are context too, unless they are all that was sent.
  const attachments = typed ? [] : sections.flatMap(attachmentsIn);
  return { ...request, text: typed, preamble, attachments: attachments.length ? attachments : undefined };
}

function fromWrapper(whole: string): Request {
  switch (enclosingTag(whole)) {
    case 'send_user_message_question_reply': {
      const replies = objects(parseJson(between(whole, 'send_user_message_question_reply')));
      const pairs = replies.map(({ question, answer }) => `${text(question) ?? ''}\n${text(answer) ?? ''}`.trim());
      return { text: pairs.join('\n\n') || whole };
    }
    case 'codex_delegation':
      return { text: between(whole, 'input') ?? whole, sender: 'agent' };
    case 'realtime_delegation':
      return { text: between(whole, 'input') ?? whole, sender: 'voice' };
    case 'heartbeat':
      return { text: between(whole, 'instructions') ?? between(whole, 'heartbeat') ?? whole, sender: 'automation' };
    default: {
      const isProgram = asksForTitle(whole) || SENT_BY_PROGRAM.some((opening) => opening.test(whole));
      return { text: whole, sender: isProgram ? 'automation' : undefined };
    }
  }
}

function withoutContext(whole: string): Request {
  const wrapped = fromWrapper(whole);
  if (!wrapped.sender) return afterContext(whole) ?? wrapped;
  // A delegated task can carry its sender's context.
  return { ...(afterContext(wrapped.text) ?? wrapped), sender: wrapped.sender };
}

export function decodeRequest(whole: string): Request {
  const embedded = whole.match(EMBEDDED_FILE);
  if (!embedded) return withoutContext(whole);
  const request = withoutContext(whole.replace(EMBEDDED_FILE, ''));
  return { ...request, preamble: present([request.preamble, ...embedded]).join('\n') };
}
