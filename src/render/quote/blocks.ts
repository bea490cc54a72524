// A turn in plain HTML elements, which read well where a quote has lost its styles.

import { uncoloured } from '../../common/colour.js';
import { present } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import { isStripped } from '../../model/markers.js';
import type { Clean } from '../../model/replay.js';
import type { Block, CallStep, ChildStory, PlacedFinding, Step, StoryTurn } from '../../model/story.js';
import type { Call } from '../../model/thread.js';
import type { Cutter } from '../budget.js';
import { countsText, totalText } from '../counts.js';
import { imagesHtml } from '../html/call-body.js';
import { Html } from '../html/html.js';
import type { Sheet } from '../html/sheet.js';
import { linesTaken } from '../html/typed.js';
import { fillQuote } from './views.js';

const SIGNS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };
/** A longer prompt scrolls, so that a pasted log does not fill the post. */
const LONG_LINES = 16;

export class QuoteWriter {
  /** `opensWork` is for steps that the author chose. */
  constructor(
    private readonly sheet: Sheet,
    private readonly cutter: Cutter,
    private readonly opensWork: boolean,
  ) {}

  turn({ turn, name, blocks, isGone, gap }: StoryTurn, isFirst: boolean): Html[] {
    return present([
      !isFirst && gap && this.remark(gap),
      ...(turn.annotations ?? []).map((note) =>
        fillQuote('said', { kind: 'note', name: 'Author’s note', body: [this.prose(note)] }),
      ),
      isGone && this.remark(`Turn ${turn.number} was undone, and is left out`),
      ...blocks.flatMap((block) => this.block(block, name)),
    ]);
  }

  private block(block: Block, turnName: string): Html[] {
    switch (block.type) {
      case 'prompt': {
        const { text, attachments = [], images, sender } = block.item;
        const body = [
          this.typed(text),
          ...attachments.map((name) => this.remark(`Attached: ${name}`)),
          ...imagesHtml(this.sheet, images),
        ];
        return [
          fillQuote('said', { kind: 'prompt', name: sender ? `${turnName} · sent by ${sender}` : turnName, body }),
        ];
      }
      case 'work': {
        const status = present([
          block.unresolved && `${block.unresolved} failed`,
          block.doubts,
          totalText(block.changed),
        ]);
        const body = block.steps.flatMap((step) => this.step(step));
        return [
          fillQuote('step', {
            kind: 'work',
            subject: block.summary,
            status: status.join(' · '),
            isOpen: this.opensWork,
            body,
          }),
        ];
      }
      case 'answer': {
        const verdict = block.verdict ? this.remark(block.verdict) : undefined;
        return [fillQuote('said', { kind: 'answer', name: block.name, body: [verdict, ...this.said(block)] })];
      }
      case 'notice': {
        const body = block.kind === 'error' ? this.code(block.text) : this.prose(block.text);
        return [fillQuote('said', { kind: 'answer', name: block.name, body: [body] })];
      }
      case 'exchange':
        return this.step(block.step);
      case 'divider':
        return [this.remark(block.text)];
    }
  }

  private step(step: Step): Html[] {
    const { text } = this.sheet;
    switch (step.type) {
      case 'call':
        return [this.call(step)];
      case 'group':
        return [
          fillQuote('step', {
            kind: 'plain',
            verb: step.verb,
            subject: step.subject,
            body: step.steps.flatMap((each) => this.step(each)),
          }),
        ];
      case 'aside': {
        const { verb, subject, markdown, plain } = step;
        const body = present([markdown && this.prose(markdown), plain && this.code(plain), this.child(step.child)]);
        return [fillQuote('step', { kind: 'quiet', verb, subject: text.plain(subject), body })];
      }
      case 'commentary':
        return this.said(step);
      case 'divider':
        return [this.remark(step.text)];
    }
  }

  private call(step: CallStep): Html {
    const { call, verb, subject, isCode, outcome, lines, showsInput } = step;
    const diffs = step.files.flatMap(({ file, ...line }) => [
      (step.files.length > 1 || file.byCommand) && this.remark(`${line.verb} ${line.subject}`),
      file.diff && this.code(this.cutter.diff(file).text, true),
    ]);
    const output = this.cutter.output(call).text;
    const body = present([
      call.input && !showsInput && this.code(this.cutter.diff({ diff: call.input }).text),
      ...diffs,
      ...this.lists(call),
      output.trim() && this.code(output),
      ...imagesHtml(this.sheet, call.images),
      ...step.steps.flatMap((each) => this.step(each)),
      this.child(step.child),
    ]);
    return fillQuote('step', {
      kind: outcome.tone,
      verb,
      subject: this.sheet.text.plain(subject),
      isCode,
      status: present([outcome.word, outcome.resolved?.words]).join(' · ') || countsText(lines),
      isOpen: outcome.tone === 'failed' || call.action === 'question',
      body: isStripped(call, 'step') ? [] : body,
    });
  }

  private lists({ steps = [], questions = [] }: Call<Clean>): Html[] {
    const plan = steps.map(({ text, status }) => `${status === 'completed' ? '☑' : '☐'} ${text}`);
    const asked = questions.map(({ text, answers }) => `${text}\n→ ${answers.join(', ') || 'No answer was recorded.'}`);
    return [...plan, ...asked].map((line) => this.typed(line));
  }

  private child(child: ChildStory | undefined): Html | undefined {
    return child && this.remark(`This quote leaves out its ${plural(child.turns.length, 'turn')}.`);
  }

  private said({ markdown, findings }: { markdown: string; findings: PlacedFinding[] }): Html[] {
    const found = findings.flatMap(({ title, place, body }) => [this.remark(`${title} ${place}`), this.prose(body)]);
    return [this.prose(markdown), ...found];
  }

  /** A heading would join the post's own outline. */
  private prose(markdown: string): Html {
    const { markup } = this.sheet.prose.html(markdown);
    return new Html(markup.replace(/<h3[^>]*>/g, '<p><strong>').replaceAll('</h3>', '</strong></p>'));
  }

  /** Only `pre` keeps indentation through a minifier and in a feed reader, where its lines do not wrap. */
  private typed(source: string): Html {
    const typed = source.replace(/^\s*\n/, '').trimEnd();
    const text = this.sheet.text.plain(typed);
    const isLong = linesTaken(typed) > LONG_LINES;
    return /^[ \t]+\S/m.test(typed)
      ? fillQuote('typed', { tag: 'pre', text, isLong })
      : fillQuote('typed', { tag: 'p', text: new Html(text.markup.replaceAll('\n', '<br>')), isLong });
  }

  private code(source: string, isDiff = false): Html {
    const lines = uncoloured(source).replace(/^\n+/, '').trimEnd().split('\n');
    return fillQuote('block', {
      lines: lines.map((line) => ({
        kind: isDiff ? SIGNS[line.charAt(0)] : undefined,
        text: this.sheet.text.plain(line),
      })),
    });
  }

  private remark(text: string): Html {
    return fillQuote('remark', { text: this.sheet.text.plain(text) });
  }
}
