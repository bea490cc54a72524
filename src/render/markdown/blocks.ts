// A turn as blocks of Markdown, to be joined by blank lines.

import { uncoloured } from '../../common/colour.js';
import { present } from '../../common/lists.js';
import { duration } from '../../common/wording.js';
import type { Clean } from '../../model/replay.js';
import type { Aside, Block, CallStep, ChildStory, PlacedFinding, Step, StoryTurn } from '../../model/story.js';
import type { Call, Image, PlanStep, Question } from '../../model/thread.js';
import type { Cutter } from '../budget.js';
import { codeHtml, fenced, folded, literal, literalHtml, prose, quoted } from './syntax.js';

const INPUT_LANGUAGES: Partial<Record<Call<Clean>['action'], string>> = {
  command: 'sh',
  script: 'js',
  mcp: 'json',
  patch: 'diff',
};

const findings = (all: PlacedFinding[]): string[] =>
  all.flatMap(({ title, place, body }) => [`**${literal(title)}** ${literal(place)}`, prose(body)]);

const images = (all: Image<Clean>[] = []): string[] =>
  all.map(({ path }) => `*Image left out${path ? `: ${literal(path)}` : ''}*`);

const planLine = ({ text, status }: PlanStep<Clean>): string =>
  `- [${status === 'completed' ? 'x' : ' '}] ${literal(text)}${status === 'in-progress' ? ' (in progress)' : ''}`;

function question({ text, options, answers }: Question<Clean>): string[] {
  const choices = options.map(
    ({ label, description }) => `- ${literal(label)}${description ? `: ${literal(description)}` : ''}`,
  );
  return [literal(text), choices.join('\n'), `Answer: ${answers.length ? literal(answers.join(', ')) : 'none'}`];
}

const child = (story: ChildStory | undefined, cutter: Cutter): string[] =>
  (story?.turns ?? []).flatMap((turn) => turnMarkdown(turn, cutter));

function call(step: CallStep, cutter: Cutter): string[] {
  const { call: made, verb, subject, isCode, showsInput, outcome } = step;
  const output = uncoloured(cutter.output(made).text);
  const body = present([
    ...step.remarks.map(literal),
    made.input && !showsInput && fenced(made.input, INPUT_LANGUAGES[made.action]),
    ...step.files.flatMap(({ file, ...line }) => [
      `${line.verb} ${literal(line.subject)}`,
      // The command above holds these lines already.
      file.diff && !file.byCommand && fenced(cutter.diff(file).text, 'diff'),
    ]),
    made.steps?.map(planLine).join('\n'),
    ...(made.questions ?? []).flatMap(question),
    output.trim() && fenced(output, 'text'),
    ...images(made.images),
    ...step.steps.flatMap((nested) => part(nested, cutter)),
    ...child(step.child, cutter),
  ]);
  const end = present([
    outcome.word,
    outcome.resolved?.words,
    made.durationMs !== undefined && duration(made.durationMs),
  ]);
  const summary = [`${literalHtml(verb)} ${isCode && subject ? codeHtml(subject) : literalHtml(subject)}`, ...end].join(
    ' · ',
  );
  const isOpen = outcome.tone === 'failed' || made.action === 'question';
  return [
    folded(summary, body.length ? body : ['No output.'], isOpen),
    ...(step.script ? call(step.script, cutter) : []),
  ];
}

function aside({ item, kind, verb, subject, markdown, plain, child: story }: Aside, cutter: Cutter): string[] {
  if (item.kind === 'reasoning') return [folded('<i>Reasoning</i>', [prose(item.text)])];
  if (kind === 'review')
    return present([`**Review** ${literal(subject)}`, story && folded('The reviewer’s work', child(story, cutter))]);
  return [folded(literalHtml(`${verb}: ${subject}`), present([markdown && prose(markdown), plain && fenced(plain)]))];
}

function part(each: Block | Step, cutter: Cutter): string[] {
  switch (each.type) {
    case 'prompt': {
      const { sender, text, attachments = [] } = each.item;
      const attached = attachments.map((name) => `*Attached: ${literal(name)}*`);
      return [
        `**${sender ? `Sent by ${sender}` : 'User'}**`,
        text && quoted(text),
        ...attached,
        ...images(each.item.images),
      ];
    }
    case 'work':
      return each.steps.length ? each.steps.flatMap((step) => part(step, cutter)) : [`*${literal(each.summary)}*`];
    case 'group':
      return each.steps.flatMap((step) => part(step, cutter));
    case 'answer':
      return [`**${each.name}**`, literal(each.verdict ?? ''), prose(each.markdown), ...findings(each.findings)];
    case 'commentary':
      return [prose(each.markdown), ...findings(each.findings)];
    case 'exchange':
      return part(each.step, cutter);
    case 'call':
      return call(each, cutter);
    case 'aside':
      return aside(each, cutter);
    case 'notice':
      return [
        `**${literal(each.name)}**`,
        { error: fenced, goal: quoted, 'proposed-plan': prose }[each.kind](uncoloured(each.text)),
      ];
    case 'divider':
      return [`*${literal(each.text)}.*`];
  }
}

export function turnMarkdown(
  { turn, id, blocks, isGone, figures, contextLeftOut }: StoryTurn,
  cutter: Cutter,
): string[] {
  const name = `Turn ${turn.number}${turn.origin === 'own' ? '' : ` (${turn.origin})`}`;
  return present([
    id ? `## ${name}` : `**${name}**`,
    ...(turn.annotations ?? []).map((remark) => `> [!NOTE]\n${prose(remark).replace(/^/gm, '> ')}`),
    ...blocks.flatMap((block) => part(block, cutter)),
    isGone && '*This turn was undone, and is left out.*',
    `<sub>${literalHtml(figures)}${contextLeftOut && ` · left out: ${contextLeftOut}`}</sub>`,
  ]);
}
