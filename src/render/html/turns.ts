// A turn's blocks and steps. They are drawn together because a step can hold a sub-agent's turns.

import { present } from '../../common/lists.js';
import { duration, plural } from '../../common/wording.js';
import { KEY } from '../../model/keys.js';
import { isStripped } from '../../model/markers.js';
import type { Block, CallStep, ChildStory, Divider, Step, StoryTurn, Work } from '../../model/story.js';
import { callBody, codeSlot, countsHtml, totalHtml } from './call-body.js';
import { type Html, joined } from './html.js';
import { answerHtml, noticeHtml, promptHtml, saidHtml } from './messages.js';
import type { Sheet } from './sheet.js';
import { fill } from './views.js';

/** A patch of up to this many lines starts open, in a thread that is not long. */
const SMALL_PATCH_LINES = 30;
/** Of work that is open because it ended badly, this many steps show. */
const LAST_STEPS = 6;

const timeOf = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : duration(ms));

export const dividerHtml = ({ text }: Sheet, divider: Pick<Divider, 'text'> & { kind: string }): Html =>
  fill('divider', { kind: divider.kind, text: text.plain(divider.text) });

function childHtml(sheet: Sheet, child: ChildStory | undefined): Html | undefined {
  return (
    child &&
    fill('child', { facts: child.facts, notes: child.notes, turns: child.turns.map((turn) => turnHtml(sheet, turn)) })
  );
}

function startsOpen({ story, focus }: Sheet, { call, outcome, turn }: CallStep): boolean {
  if (call.action === 'question' || call.images?.some(({ data }) => data)) return true;
  if (outcome.tone === 'failed' || (outcome.resolved && turn === focus)) return !call.thread;
  const [file, second] = call.status === 'ok' && story.length !== 'long' ? (call.files ?? []) : [];
  const isSmall = (diff: string): boolean =>
    diff.startsWith('@@') && diff.split('\n', SMALL_PATCH_LINES + 1).length <= SMALL_PATCH_LINES;
  return file?.change === 'update' && !second && isSmall(file.diff);
}

const stepsHtml = (sheet: Sheet, steps: Step[]): Html[] => steps.map((step) => stepHtml(sheet, step));

function callHtml(sheet: Sheet, step: CallStep): Html {
  const { call, outcome, id, alias, verb, isCode, lines } = step;
  const nested = [
    step.steps.length ? fill('steps', { steps: stepsHtml(sheet, step.steps) }) : undefined,
    childHtml(sheet, step.child),
  ];
  const isFailed = outcome.tone === 'failed';
  return fill('step', {
    id,
    alias,
    key: call[KEY],
    kind: `${step.isWrapper ? 'wrapper' : call.action}${outcome.tone === 'plain' ? '' : ` ${outcome.tone}`}`,
    verb,
    subject: sheet.text.plain(step.subject),
    isCode,
    status: outcome.word,
    resolved: outcome.resolved && { id: step.resolvedAt, words: outcome.resolved.words },
    inside: isFailed ? 0 : step.unresolved,
    figure: lines ? countsHtml(lines) : timeOf(call.durationMs),
    durationMs: call.durationMs,
    isOpen: startsOpen(sheet, step),
    body: isStripped(call, 'step')
      ? undefined
      : callBody(sheet, step, nested, step.script && callHtml(sheet, step.script)),
  });
}

function stepHtml(sheet: Sheet, step: Step): Html {
  const { text, bodies, prose } = sheet;
  switch (step.type) {
    case 'call':
      return callHtml(sheet, step);
    case 'group': {
      const { id, verb, durationMs } = step;
      const body = fill('steps', { steps: stepsHtml(sheet, step.steps) });
      return fill('step', {
        id,
        kind: 'group',
        verb,
        subject: text.plain(step.subject),
        figure: timeOf(durationMs),
        durationMs,
        body,
      });
    }
    case 'aside': {
      const { id, kind, verb, markdown, plain, item } = step;
      const parts = present([
        markdown && bodies.slot({ text: () => markdown, html: () => fill('prose', { body: prose.html(markdown) }) }),
        plain && codeSlot(sheet, plain, 'output wrapped'),
        childHtml(sheet, step.child),
      ]);
      const body = parts.length ? joined(parts) : undefined;
      return fill('step', {
        id,
        key: item[KEY],
        kind,
        verb,
        subject: text.plain(step.subject),
        inside: step.unresolved,
        body,
      });
    }
    case 'commentary':
      return fill('commentary', { key: step.item[KEY], body: saidHtml(sheet, step) });
    case 'divider':
      return dividerHtml(sheet, step);
  }
}

function workHtml(sheet: Sheet, work: Work): Html {
  const isLong = sheet.story.length === 'long';
  const isInFocus = (step: Step): boolean =>
    step.type === 'call' && step.turn === sheet.focus && (step.unresolved > 0 || Boolean(step.outcome.resolved));
  const steps = stepsHtml(sheet, work.steps);
  const earlier =
    isLong && work.endsBadly && steps.length > 2 * LAST_STEPS ? steps.splice(0, steps.length - LAST_STEPS) : undefined;
  const failedEarlier = work.steps
    .slice(0, earlier?.length ?? 0)
    .some((step) => 'unresolved' in step && step.unresolved);
  return fill('work', {
    summary: work.summary,
    failed: work.unresolved ? `${work.unresolved} failed` : undefined,
    doubts: work.doubts,
    counts: totalHtml(work.changed),
    isOpen: !isLong || work.endsBadly || work.steps.some(isInFocus),
    earlier: earlier && { text: plural(earlier.length, 'earlier step'), hasFailure: failedEarlier, steps: earlier },
    steps,
  });
}

export function turnHtml(sheet: Sheet, told: StoryTurn): Html {
  const { turn, id, name, blocks, isGone, contextLeftOut, footnote } = told;
  const firstPrompt = blocks.find(({ type }) => type === 'prompt');
  const lastAnswer = blocks.findLast(({ type }) => type === 'answer');
  function blockHtml(block: Block): Html {
    switch (block.type) {
      case 'prompt':
        return promptHtml(sheet, block, block === firstPrompt ? told : undefined);
      case 'work':
        return workHtml(sheet, block);
      case 'answer':
        return answerHtml(sheet, block, block === lastAnswer ? told : undefined);
      case 'exchange':
        return stepHtml(sheet, block.step);
      case 'notice':
        return noticeHtml(sheet, block, !lastAnswer && block.kind === 'proposed-plan' ? told.answerId : undefined);
      case 'divider':
        return dividerHtml(sheet, block);
    }
  }
  const sample = turn.context.at(-1);
  const heading = isGone
    ? `Turn ${turn.number} was undone, and is left out`
    : `${name}${contextLeftOut && ` · ${sheet.story.agent.name}’s context left out`}`;
  return fill('turn', {
    id,
    key: turn[KEY],
    kind: `${id ? 'turn' : 'child-turn'} ${turn.origin}`,
    context: id && sample && turn.contextWindow ? Math.round((100 * sample.tokens) / turn.contextWindow) : undefined,
    heading: firstPrompt ? undefined : heading,
    remarks: (turn.annotations ?? []).map((remark) => sheet.prose.html(remark)),
    blocks: blocks.map(blockHtml),
    figures: lastAnswer || isGone ? undefined : footnote,
  });
}
