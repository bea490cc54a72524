// What a step shows when it is opened.

import { isTooNested } from '../../common/limits.js';
import { present } from '../../common/lists.js';
import { grouped } from '../../common/wording.js';
import type { Clean } from '../../model/replay.js';
import type { CallStep, LineCounts, Total } from '../../model/story.js';
import type { Call, FileChange, Image, Question } from '../../model/thread.js';
import { languageOfFile } from './highlight.js';
import type { Html } from './html.js';
import type { Sheet } from './sheet.js';
import { fill } from './views.js';

const LONGEST_LAID_OUT = 50_000;
const PLAN_WORDS = { completed: 'done', 'in-progress': 'in progress', pending: 'to do' };
const LANGUAGES: Partial<Record<Call<Clean>['action'], string>> = { command: 'bash', script: 'js', patch: 'diff' };

function parsedJson(text: string): unknown {
  try {
    const value = text.length <= LONGEST_LAID_OUT && /^[{[]/.test(text) ? JSON.parse(text) : undefined;
    return isTooNested(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

export const countsHtml = ({ added, removed }: Partial<LineCounts> = {}, isSum = false): Html =>
  fill('line-counts', {
    added: added ? grouped(added) : undefined,
    removed: removed ? grouped(removed) : undefined,
    isSum,
  });

export const totalHtml = ({ lines, isSum }: Total): Html => countsHtml(lines, isSum);

export function codeSlot(sheet: Sheet, source: string, kind: string, language?: string): Html {
  const text = source.replace(/^\n+/, '').trimEnd();
  return sheet.bodies.slot({ kind, text: () => text, colour: sheet.colourFor(language) });
}

export function imagesHtml({ text }: Sheet, images: Image<Clean>[] = []): Html[] {
  return images.map(({ path, data }) =>
    fill('image', {
      path: path ? text.plain(path) : undefined,
      data: /^data:image\/(?:png|jpeg|gif|webp);base64,/.test(data ?? '') ? data : undefined,
    }),
  );
}

function argumentsHtml(sheet: Sheet, input: string): Html | undefined {
  const parsed = parsedJson(input);
  if (!parsed || Array.isArray(parsed)) return codeSlot(sheet, input, 'code');
  const rows = Object.entries(parsed).map(([name, value]) => ({
    name: sheet.text.plain(name),
    value: sheet.text.plain(typeof value === 'string' ? value : JSON.stringify(value, null, 2)),
  }));
  return rows.length ? sheet.bodies.slot({ text: () => input, html: () => fill('arguments', { rows }) }) : undefined;
}

function inputHtml(sheet: Sheet, { action, input }: Call<Clean>): Html | undefined {
  if (!input) return undefined;
  if (action === 'mcp' || action === 'tool') return argumentsHtml(sheet, input);
  const language = LANGUAGES[action];
  return language
    ? codeSlot(sheet, input, action === 'patch' ? 'code' : action, language)
    : fill('typed', { text: sheet.text.plain(input) });
}

function outputHtml(sheet: Sheet, { call, outcome }: CallStep): Html | undefined {
  if (!call.output || !/\S/.test(call.output)) return undefined;
  const isTerminal = call.action === 'command' || call.action === 'input';
  // A program says at its end what went wrong. A refused patch says so first, and then quotes its lines.
  const endsInReason = call.action !== 'patch' && (outcome.tone === 'failed' || outcome.resolved);
  const kind = endsInReason ? 'output tail' : isTerminal ? 'output' : 'output wrapped';
  function html(output: string): Html {
    const parsed = call.action === 'mcp' || call.action === 'tool' ? parsedJson(output) : undefined;
    // Indented only when that changes nothing else, such as the digits of a long number.
    const isJson = parsed && JSON.stringify(parsed) === output.trim();
    return isJson
      ? sheet.text.block('json output', JSON.stringify(parsed, null, 2), sheet.colourFor('json'))
      : sheet.text.block(kind, output);
  }
  return sheet.bodies.slot({
    kind,
    text: (cutter) => cutter.output(call).text,
    html,
    startsOpen: outcome.tone === 'failed',
  });
}

function wordsForNoDiff({ change, added }: FileChange<Clean>): string {
  if (change === 'delete') return 'Its content was not recorded.';
  return added === undefined ? 'Changed by a command. The lines were not recorded.' : 'No lines changed.';
}

function filesHtml(sheet: Sheet, { files }: CallStep): Html[] {
  return files.map(({ file, verb, subject }) => {
    const colour = sheet.colourFor(languageOfFile(file.movedTo ?? file.path));
    return fill('file-change', {
      isNamed: files.length > 1 || file.byCommand === true,
      verb: file.byCommand && file.applied !== 'yes' ? `${verb}, perhaps:` : verb,
      path: sheet.text.plain(subject),
      counts: countsHtml(file),
      diff: file.diff
        ? sheet.bodies.slot({ kind: 'diff', text: (cutter) => cutter.diff(file).text, colour })
        : undefined,
      empty: wordsForNoDiff(file),
    });
  });
}

function questionHtml({ text }: Sheet, { text: question, options, answers }: Question<Clean>, heading: string): Html {
  return fill('question', {
    text: question === heading ? undefined : text.plain(question),
    options: options.map(({ label, description }) => ({
      label: text.plain(label),
      description: text.plain(description ?? ''),
      isChosen: answers.includes(label),
    })),
    answer: answers.length ? text.plain(answers.join(', ')) : undefined,
    isTicked: answers.length > 0 && answers.every((answer) => options.some(({ label }) => label === answer)),
  });
}

function wordsForNothing({ status, action }: Call<Clean>): string {
  if (status === 'running') return 'No output yet.';
  if (status === 'unknown') return 'Its output was not recorded.';
  return action === 'search' ? 'The results were not recorded.' : 'No output.';
}

/** `nested` is what the call started: input to a process, or a sub-agent's turns. `script` ran it. */
export function callBody(sheet: Sheet, step: CallStep, nested: (Html | undefined)[], script: Html | undefined): Html {
  const { call, isWrapper, showsInput, remarks } = step;
  const { text } = sheet;
  const plan = call.steps?.map(({ status, text: words }) => ({
    status,
    word: PLAN_WORDS[status],
    text: text.plain(words),
  }));
  const input = showsInput ? undefined : inputHtml(sheet, call);
  const files = filesHtml(sheet, step);
  const output = outputHtml(sheet, step);
  // Why a patch did not apply matters more than what it would have changed.
  const isReasonFirst = files.length > 0 && call.status !== 'ok';
  const results = present([
    isReasonFirst && output,
    ...files,
    plan?.length && fill('plan', { steps: plan }),
    ...(call.questions ?? []).map((question, index) => questionHtml(sheet, question, index ? '' : step.subject)),
    !isReasonFirst && output,
    ...imagesHtml(sheet, call.images),
    ...nested,
  ]);
  return fill('call-body', {
    remarks: remarks.map((remark) => text.plain(remark)),
    // The diff of a file that a command wrote is the readable form of that command.
    parts:
      input && call.files?.some(({ byCommand, diff }) => byCommand && diff)
        ? [...results, fill('whole-command', { input })]
        : [input, ...results],
    nothing: results.length || isWrapper ? undefined : wordsForNothing(call),
    script,
  });
}
