import type { Finding, Review } from '../../../../model/thread.js';
import { type Json, number, object, objects, parseJson, text } from '../../../storage/json.js';
import type { Entry } from '../../entry.js';

const PRIORITY_PREFIX = /^\[P(\d)\]\s*/;

export function findingOf(fields: Partial<Record<keyof Finding<string>, unknown>>): Finding<string> {
  const title = text(fields.title) ?? '';
  return {
    title: title.replace(PRIORITY_PREFIX, ''),
    body: text(fields.body) ?? '',
    priority: number(fields.priority) ?? number(Number(PRIORITY_PREFIX.exec(title)?.[1])),
    path: text(fields.path),
    startLine: number(fields.startLine),
    endLine: number(fields.endLine),
  };
}

function decodeVerdict(output: Json): Review<string> {
  const findings = objects(output.findings).map(({ title, body, priority, code_location: location }) => {
    const { start, end } = object(object(location).line_range);
    return findingOf({
      title,
      body,
      priority,
      path: object(location).absolute_file_path,
      startLine: start,
      endLine: end,
    });
  });
  return {
    kind: 'review',
    verdict: text(output.overall_correctness),
    explanation: text(output.overall_explanation),
    findings,
  };
}

/** A reviewer answers in JSON. */
export function verdictIn(reply: string): Review<string> | undefined {
  const output = object(reply.startsWith('{') && reply.includes('"overall_correctness"') && parseJson(reply));
  return Array.isArray(output.findings) ? decodeVerdict(output) : undefined;
}

export function decodeReviewStart(fields: Json, turnId: string | undefined): Entry {
  return { type: 'review-start', turnId, request: text(fields.user_facing_hint ?? fields.prompt ?? fields.review) };
}

/** The API has the verdict only as prose. */
export function decodeReviewEnd(fields: Json): Entry {
  const review = decodeVerdict(object(fields.review_output));
  return { type: 'review-end', review: { ...review, explanation: review.explanation ?? text(fields.review) } };
}
