// Tells what was typed from what was injected. A prompt is a user message followed by its event.

import type { Context, Image, Prompt } from '../../../model/thread.js';
import type { Entry, PromptEntry } from '../entry.js';

interface Waiting {
  entry: PromptEntry;
  at?: number;
  /** A damaged line stands where its event would be. */
  eventLost?: boolean;
}

export interface PromptSink {
  prompt(prompt: Prompt<string>, context: Context<string>[]): void;
  context(context: Context<string>[]): void;
  /** Pictures that Codex passed to the model on a tool's behalf. True when a call took them. */
  toolImages(images: Image<string>[]): boolean;
}

const sameText = (a: PromptEntry, b: PromptEntry): boolean => a.prompt.text.trim() === b.prompt.text.trim();

function contextOf({ entry, at }: Waiting): Context<string> {
  return { kind: 'context', at, source: entry.injected ?? 'other', text: entry.prompt.text };
}

export class Prompts {
  private waiting: Waiting[] = [];
  /** The event just before, for as long as nothing else has come. */
  private lastEvent?: { entry: PromptEntry; paired: boolean };
  private readonly byId = new Map<string, Prompt<string>>();
  private sawEvent = false;
  private imagesTaken = false;

  constructor(private readonly sink: PromptSink) {}

  add(entry: PromptEntry, at: number | undefined): void {
    if (entry.family === 'event') this.addEvent(entry, at);
    else if (entry.prompt.text === '' && entry.prompt.images && this.sink.toolImages(entry.prompt.images))
      this.imagesTaken = true;
    else if (entry.family === 'sole' && !entry.injected) this.emit(entry, at);
    else if (this.lastEvent && !this.lastEvent.paired && sameText(this.lastEvent.entry, entry))
      this.lastEvent = undefined;
    else this.waiting.push({ entry, at });
  }

  addContext({ source, text }: Extract<Entry, { type: 'context' }>, at: number | undefined): void {
    this.waiting.push({
      at,
      entry: { type: 'prompt', family: 'model', injected: source, prompt: { kind: 'prompt', text } },
    });
  }

  damaged(): void {
    const last = this.waiting.at(-1);
    if (last) last.eventLost = true;
  }

  /** The model has gone on, or the file has ended, so what still waits will get no event. */
  flush(fileEnded = false): void {
    this.lastEvent = undefined;
    this.imagesTaken = false;
    if (this.waiting.length === 0) return;
    const last = this.waiting.at(-1);
    for (const each of this.waiting.splice(0)) {
      const { entry, eventLost } = each;
      const looksTyped = !entry.injected && !/^\s*[<#]/.test(entry.prompt.text);
      const mustBeTyped = entry.isCertain || (eventLost && !entry.injected);
      const typed = mustBeTyped || (looksTyped && (!this.sawEvent || (fileEnded && each === last)));
      if (typed) this.emit(entry, each.at);
      else this.waiting.push(each);
    }
    if (this.waiting.length) this.sink.context(this.waiting.splice(0).map(contextOf));
  }

  private addEvent(entry: PromptEntry, at: number | undefined): void {
    this.sawEvent = true;
    const rewritten = entry.id ? this.byId.get(entry.id) : undefined;
    if (rewritten) rewritten.text = entry.prompt.text;
    const twin =
      this.waiting.findLast((each) => sameText(each.entry, entry)) ??
      this.waiting.findLast((each) => !each.entry.injected && !each.eventLost && !each.entry.prompt.sender);
    const isCopy = !twin && this.lastEvent && sameText(this.lastEvent.entry, entry);
    const isToolImage =
      !twin && entry.prompt.text === '' && (this.imagesTaken || !(entry.prompt.images || entry.prompt.attachments));
    if (rewritten || isCopy || isToolImage) return;
    this.waiting = this.waiting.filter((each) => each !== twin);
    if (this.waiting.some((each) => each.eventLost || each.entry.isCertain)) this.flush();
    // Only the twin has the bytes of a local image.
    const pictures = twin?.entry.prompt.images?.map((image, index) => ({ ...entry.prompt.images?.[index], ...image }));
    entry.prompt.images = pictures ?? entry.prompt.images;
    if (entry.id) this.byId.set(entry.id, entry.prompt);
    this.emit(entry, at);
    this.lastEvent = { entry, paired: twin !== undefined };
  }

  private emit({ prompt, preamble }: PromptEntry, at: number | undefined): void {
    const context = this.waiting.splice(0).map(contextOf);
    if (preamble) context.push({ kind: 'context', at, source: 'ide', text: preamble });
    prompt.at = at;
    this.sink.prompt(prompt, context);
  }
}
