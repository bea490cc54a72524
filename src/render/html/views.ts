// What each template in templates/page is given.

import type { LineCounts, Link, Table } from '../../model/story.js';
import { templatesIn } from '../template.js';
import type { Html } from './html.js';

/** Set only in the editor, which finds a turn or a step by it. */
interface Keyed {
  key?: string;
}

interface Asset {
  code: Html;
  hash: string;
}

export interface OutlineControls {
  search: Html;
  foot: Html;
}

export interface StepView extends Keyed {
  id?: string;
  alias?: string;
  kind: string;
  verb?: string;
  subject: Html;
  isCode?: boolean;
  status?: string;
  resolved?: { id?: string; words: string };
  /** Unresolved failures that it folds away. */
  inside?: number;
  /** Its line counts or its time. */
  figure?: Html | string;
  durationMs?: number;
  isOpen?: boolean;
  body?: Html;
}

export interface Views {
  about: {
    hasTurns: boolean;
    hasChildren: boolean;
    tables: Record<'totals' | 'tokens' | 'context' | 'tools' | 'times', Html | undefined>;
    tokenCharts: Html[];
    contextChart?: Html;
    settings: Table['rows'];
    missing: string;
  };
  answer: Keyed & { id?: string; name: string; figures?: string; verdict?: Html; source?: string; body: Html[] };
  arguments: { rows: { name: Html; value: Html }[] };
  'call-body': { remarks: Html[]; parts: (Html | undefined)[]; nothing?: string; script?: Html };
  changes: {
    unnamed?: string;
    files: {
      id: string;
      path: Html;
      words: string;
      counts: Html;
      edits: (Link & { place: number; counts: Html; label: string })[];
    }[];
  };
  chart: {
    name: string;
    unit: string;
    scale: string[];
    paths: { style: string; data: string }[];
    ticks: { turn: number; at: number }[];
    legend: { style: string; name: string }[];
    gaps?: string;
  };
  checks: { checks: (Link & { command: Html; result: string; words: string })[] };
  child: { facts: string; notes: string[]; turns: Html[] };
  chunk: { number: number; base64: Html };
  commentary: Keyed & { body: Html[] };
  divider: { kind: string; text: Html };

  'failure-rows': { rows: { id: string; place: string; subject: Html; words: string; reason?: Html }[] };
  failures: { rows: Html; resolved?: string };
  'file-change': { isNamed: boolean; verb: string; path: Html; counts: Html; diff?: Html; empty: string };
  finding: { priority?: number; title: Html; place?: Html; body: Html };
  head: {
    title: string;
    description: string;
    version: string;
    style: Asset;
    script: Asset;
    address?: string;
    feed?: string;
    type: 'article' | 'website';
  };
  header: {
    index?: string;
    title: Html;
    facts: Html[];
    relatives: { text: string; href?: string }[];
    warnings: string[];
    overview?: Html;
    notice: string;
  };
  image: { path?: Html; data?: string };
  inherited: { part: 'start' | 'end'; count: string; isOpen: boolean };
  lacks: { preset: string; phrases: string[]; notes: string[] };
  'line-counts': Record<keyof LineCounts, string | undefined> & { isSum: boolean };
  notice: Keyed & { id?: string; kind: string; name: string; body: Html };
  'outline-foot': object;
  'outline-search': object;
  outline: OutlineControls & {
    turns: {
      number: number;
      day?: string;
      origin: string;
      label: string;
      text: string;
      files?: string;
      failed?: string;
      remarks: string[];
    }[];
    sections: { id: string; name: string; figure?: string }[];
  };
  overview: {
    excerpts: (Link & { name: string; isBad: boolean; text: Html })[];
    files: { id: string; path: Html; edits: string; counts: Html }[];
    otherFiles?: { text: string; counts: Html };
    checks?: Html;
    earlier?: { text: string; failed: number; checks: Html };
    failures?: Html;
    unresolved?: string;
  };
  packed: { address: string; isOutput?: boolean; preview: string };
  'page-end': { appendix: (Html | undefined)[]; player?: Html };
  'page-start': { outline: Html; header: Html; labels: string; turnCount: number; isLong: boolean; focus?: string };
  plan: { steps: { status: string; word: string; text: Html }[] };
  player: { isStill: boolean };
  prompt: Keyed & {
    name: string;
    anchor?: string;
    sender?: string;
    agent: string;
    contextLeftOut: string;
    time: string;
    text: Html;
    /** Set when it is folded. */
    more?: string;
    attachments: Html[];
    images: Html[];
  };
  prose: { body: Html };
  question: {
    text?: Html;
    isTicked: boolean;
    options: { label: Html; description: Html; isChosen: boolean }[];
    answer?: Html;
  };

  step: StepView;
  steps: { steps: Html[] };
  table: Table & { missing: string };
  turn: Keyed & {
    id?: string;
    kind: string;
    context?: number;
    heading?: string;
    remarks: Html[];
    blocks: Html[];
    figures?: string;
  };
  typed: { text: Html };
  'whole-command': { input: Html };
  work: {
    summary: string;
    doubts: string;
    failed?: string;
    counts: Html;
    isOpen: boolean;
    earlier?: { text: string; hasFailure: boolean; steps: Html[] };
    steps: Html[];
  };
}

export const fill = templatesIn<Views>('page');
