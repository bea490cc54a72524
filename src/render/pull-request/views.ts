// What each template in templates/pull-request is given.

import type { Html } from '../html/html.js';
import type { OutlineControls } from '../html/views.js';
import { templatesIn } from '../template.js';

/** `colour` is the class of a thread's colour. */
interface Coloured {
  colour: string;
}

export interface PullRequestViews {
  outline: OutlineControls & {
    files: { id: string; path: string; figure: Html | string }[];
    threads: (Coloured & { id: string; title: string; turns: string })[];
  };
  header: {
    title: Html;
    facts: Html[];
    counts: Html;
    threads: string;
    requests: Html;
    moreRequests?: { text: string; rows: Html };
    shares: (Coloured & { from: number; width: number })[];
    writers: string;
    notFound?: { text: string; id: string };
    checks: Html | string;
    moreChecks?: { text: string; rows: Html };
    subjects: Html[];
    notice: string;
    warnings: string[];
  };
  requests: { rows: (Coloured & { id: string; text: Html; size: string })[] };
  file: { id: string; path: Html; words: Html; counts: Html; isOpen: boolean; parts: Html[] };
  part: Coloured & {
    isShort: boolean;
    why?: { text: Html; id?: string; turn?: string; remark?: string };
    diff: Html;
  };
  thread: Coloured & { id: string; title: Html; facts: Html; warnings: string[] };
}

export const fillPullRequest = templatesIn<PullRequestViews>('pull-request');

const COLOURS = 6;

export const colourOf = (thread: number | undefined): string =>
  thread === undefined ? 'by-nobody' : `by-${(thread % COLOURS) + 1}`;

export const diffId = (index: number): string => `diff-${index + 1}`;
