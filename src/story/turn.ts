// A turn as blocks: what was said stands by itself, and what was done between is one piece of work.

import { present, sum } from '../common/lists.js';
import { plural, shortLine } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { Answer, Aside, Block, Step, StoryTurn, Work } from '../model/story.js';
import type { Call, Item, Reasoning, Review, Turn, TurnStatus } from '../model/thread.js';
import { callsIn, isGone, isRequest } from '../model/traverse.js';
import { isAnswer } from './anchors.js';
import { opening, placedFindings, promptOpening } from './lines.js';
import { callSteps, changedBy, deedsOf, doubtsOf, grouped, type Telling, unresolvedIn, unresolvedOf } from './steps.js';
import { CONTEXT_NAMES, ENDINGS, settingsChange, turnFigures, turnTime, turnTokens } from './wording.js';

export interface TurnTelling extends Telling {
  summarisesWork: boolean;
  timeOf(at: number | undefined): string;
  heardError(text: string): void;
}

const NOTICE_NAMES = { error: 'Error', goal: 'Goal', 'proposed-plan': 'Proposed plan' };
const TURN_DOUBTS: Partial<Record<TurnStatus, string>> = { interrupted: 'interrupted', open: 'never ended' };
const REASONING_TITLE = /^\*\*([^*\n]{1,200})\*\*(?:\n+|$)/;
const ASIDE_LINE = 110;
const HEADLINE = 80;
const FIRST_LINES = 260;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function thoughtOf({ text }: Reasoning<Clean>): Pick<Aside, 'subject' | 'markdown'> {
  const whole = text.trim();
  const [heading = '', subject = shortLine(whole, ASIDE_LINE)] = REASONING_TITLE.exec(whole) ?? [];
  return { subject, markdown: subject === whole ? '' : whole.slice(heading.length) };
}

class Blocks {
  readonly all: Block[] = [];
  private steps: Step[] = [];
  private calls: Call<Clean>[] = [];

  constructor(private readonly telling: TurnTelling) {}

  add(item: Item<Clean>, isTheAnswer: boolean): void {
    if (item.kind === 'call') this.call(item);
    else if (item.kind === 'review') this.review(item);
    else for (const part of this.partsOf(item, isTheAnswer)) this.place(part);
  }

  /** Ends the work that is open. */
  say(block?: Block): void {
    const { steps, calls, telling } = this;
    if (steps.length) {
      const changed = changedBy(calls, telling.root);
      this.all.push({
        type: 'work',
        summary: deedsOf(calls, changed.count),
        changed,
        doubts: telling.summarisesWork ? '' : doubtsOf(calls).join(' · '),
        steps: telling.summarisesWork ? [] : grouped(steps),
        unresolved: telling.summarisesWork ? 0 : unresolvedIn(steps),
        endsBadly: false,
      });
    }
    this.steps = [];
    this.calls = [];
    if (block) this.all.push(block);
  }

  private place(part: Step | Block): void {
    const isStep = part.type === 'call' || part.type === 'group' || part.type === 'aside' || part.type === 'commentary';
    // A divider in the middle of work does not end it.
    if (isStep || (part.type === 'divider' && this.steps.length)) this.steps.push(part);
    else this.say(part);
  }

  private partsOf(item: Exclude<Item<Clean>, { kind: 'call' | 'review' }>, isTheAnswer: boolean): (Step | Block)[] {
    const { telling } = this;
    switch (item.kind) {
      case 'prompt':
        return [{ type: 'prompt', item, time: telling.timeOf(item.at) }];
      case 'reply': {
        const said = { item, markdown: item.text, findings: placedFindings(item.findings, telling.root) };
        return [isTheAnswer ? { type: 'answer', name: telling.agent.name, ...said } : { type: 'commentary', ...said }];
      }
      case 'reasoning':
        return [this.aside(item, { kind: 'thought', ...thoughtOf(item) })];
      case 'compaction': {
        const summary = {
          kind: 'context',
          verb: 'Summary',
          subject: 'what the model kept',
          markdown: item.summary,
        } as const;
        return [
          { type: 'divider', kind: 'compaction', text: 'Context compacted' },
          ...(item.summary ? [this.aside(item, summary)] : []),
        ];
      }
      case 'settings':
        return [{ type: 'divider', kind: 'settings', text: settingsChange(item) }];
      case 'context': {
        const context = {
          kind: 'context',
          verb: 'Context',
          subject: CONTEXT_NAMES[item.source],
          plain: item.text,
        } as const;
        return item.text === undefined ? [] : [this.aside(item, context)];
      }
      case 'agent-message':
        return [
          this.aside(item, {
            kind: 'message',
            verb: 'From another agent',
            subject: opening(item.text, ASIDE_LINE),
            markdown: item.text,
          }),
        ];
      case 'error':
      case 'goal':
      case 'proposed-plan':
        if (item.kind === 'error') telling.heardError(item.text);
        return [
          {
            type: 'notice',
            item,
            kind: item.kind,
            name: present([NOTICE_NAMES[item.kind], item.state]).join(' · '),
            text: item.text,
          },
        ];
    }
  }

  private aside(item: Item<Clean>, fields: Omit<Aside, 'type' | 'item' | 'unresolved'>): Aside {
    return {
      type: 'aside',
      item,
      id: this.telling.anchors.ids.get(item),
      unresolved: unresolvedOf(fields.child),
      ...fields,
    };
  }

  private call(call: Call<Clean>): void {
    for (const step of callSteps(call, this.telling)) {
      if (step.call.action === 'question' && step.outcome.tone !== 'failed') this.say({ type: 'exchange', step });
      else this.steps.push(step);
    }
    if (call.action !== 'question') callsIn([call], this.calls);
  }

  private review(item: Review<Clean>): void {
    const { request, verdict, explanation, findings, calls = [], thread } = item;
    const child = thread && !this.telling.summarisesWork ? this.telling.child(thread) : undefined;
    if (request || thread)
      this.say({
        type: 'exchange',
        step: this.aside(item, { kind: 'review', verb: 'Review', subject: request ?? '', child }),
      });
    for (const call of calls) this.call(call);
    if (!verdict && !explanation && findings.length === 0) return;
    this.say({
      type: 'answer',
      item,
      name: 'Review',
      verdict: present<string>([verdict, (verdict || findings.length) && plural(findings.length, 'finding')]).join(
        ' · ',
      ),
      markdown: explanation ?? '',
      findings: placedFindings(findings, this.telling.root),
    });
  }
}

const requestOf = (items: Item<Clean>[]): (Item<Clean> & { text: Clean }) | undefined =>
  items.find((item) => item.kind === 'prompt') ?? items.find(isRequest);

export function headlineOf({ items, origin }: Turn<Clean>): string {
  const prompt = items.find((item) => item.kind === 'prompt');
  const words =
    promptOpening(requestOf(items)?.text ?? '', HEADLINE) ||
    prompt?.attachments?.join(', ') ||
    (prompt?.images && 'An image');
  if (words) return words;
  if (origin === 'undone') return 'Undone';
  const kinds = items.map(({ kind }) => kind);
  return kinds.includes('review') ? 'Review' : kinds.includes('compaction') ? 'Compaction' : 'No prompt';
}

/** A turn's time belongs to its work only when it has just one. */
function workTime(works: Work[], turn: Turn<Clean>): string | undefined {
  return works.length === 1 && turn.origin !== 'inherited'
    ? turnTime(turn)?.replace('worked', 'worked for')
    : undefined;
}

function finishWork(works: Work[], turn: Turn<Clean>): void {
  const time = workTime(works, turn);
  for (const work of works) work.summary = capitalised(present([time, work.summary]).join(' · ') || 'thought');
  const last = works.at(-1);
  if (last) last.endsBadly = turn.status !== 'completed';
}

export function tellTurn(turn: Turn<Clean>, isTop: boolean, telling: TurnTelling): StoryTurn {
  const { items, origin, number, status } = turn;
  const isLeftOut = isGone(turn);
  const builder = new Blocks(telling);
  for (const [index, item] of items.entries()) builder.add(item, isAnswer(items, index));
  const errors = items.filter(({ kind }) => kind === 'error').length;
  const isSilentFailure = status === 'failed' && errors === 0 && !isLeftOut;
  if (isSilentFailure) telling.heardError(ENDINGS.failed);
  const ending = isLeftOut || (status === 'failed' && errors) ? '' : ENDINGS[status];
  builder.say(ending ? { type: 'divider', kind: status, text: ending } : undefined);

  const blocks = builder.all;
  const works = blocks.filter((block) => block.type === 'work');
  const calls = callsIn(items);
  const [onlyWork] = works.length === 1 ? works : [];
  const changed = onlyWork?.changed ?? changedBy(calls, telling.root);
  const deeds = onlyWork?.summary ?? deedsOf(calls, changed.count);
  finishWork(works, turn);
  const prompt = requestOf(items);
  const answer = blocks.findLast((block): block is Answer => block.type === 'answer');
  const plan = items.findLast((item) => item.kind === 'proposed-plan');
  const last = answer?.item ?? plan;
  const isLastStripped = last && (isStripped(last, 'text') || isStripped(last, 'explanation'));
  const lastWords = answer?.markdown || answer?.verdict || (plan && 'text' in plan ? plan.text : undefined);
  const leftOut = items.flatMap((item) =>
    item.kind === 'context' && item.text === undefined ? CONTEXT_NAMES[item.source] : [],
  );
  const inExchanges = unresolvedIn(blocks.flatMap((block) => (block.type === 'exchange' ? block.step : [])));
  return {
    turn,
    id: isTop ? `${telling.anchors.prefix}turn-${number}` : undefined,
    answerId: isTop ? `${telling.anchors.prefix}answer-${number}` : undefined,
    name: `${isTop ? 'Turn' : 'Its turn'} ${number}${origin === 'own' ? '' : ` · ${origin}`}`,
    headline: headlineOf(turn),
    asked:
      prompt && !isStripped(prompt, 'text') ? promptOpening(prompt.text, FIRST_LINES) || headlineOf(turn) : undefined,
    isGone: isLeftOut,
    contextLeftOut: [...new Set(leftOut)].join(', '),
    blocks,
    answer: lastWords && !isLastStripped ? opening(lastWords, FIRST_LINES) : undefined,
    deeds,
    figures: turnFigures(turn),
    footnote: workTime(works, turn) ? turnTokens(turn) : turnFigures(turn),
    filesChanged: changed.count,
    doubts: present([!isLeftOut && TURN_DOUBTS[status], ...(telling.summarisesWork ? [] : doubtsOf(calls))]).join(
      ' · ',
    ),
    unresolved: sum(works.map(({ unresolved }) => unresolved)) + inExchanges + errors + Number(isSilentFailure),
  };
}
