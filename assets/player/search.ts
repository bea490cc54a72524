// Finds text anywhere in the thread: open, folded or packed.

import { uncoloured } from '../../src/common/colour.js';
import { folded, locateAll, patternOf } from '../../src/common/fold.js';
import type { PackedBody } from '../../src/render/packing.js';
import { byId, paint, rangesIn, unfold } from './dom.js';
import { packedBody, packedIn, unpack } from './packed.js';
import type { Stage } from './stage.js';
import { showInView } from './views.js';

const TYPING_PAUSE_MS = 160;
/** The search gives the page a turn this often. */
const SLICE_MS = 20;
const MOST_PAINTED = 500;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

const textOf = ({ kind, text }: PackedBody): string =>
  kind ? uncoloured(text) : text.replace(/<[^>]*>/g, '').replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
const countIn = (text: string | null, pattern: RegExp): number => folded(text ?? '').match(pattern)?.length ?? 0;

export class Search {
  private readonly input = byId<HTMLInputElement>('search');
  private pattern?: RegExp;
  private hits: { beat: number; count: number }[] = [];
  private total = 0;
  private place = 0;
  private timer = 0;
  private revealed?: Element | null;
  /** For the match that is shown. They close again for the next. */
  private opened: HTMLDetailsElement[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly beforeJump: () => void,
  ) {
    this.input.addEventListener('input', () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    });
    this.input.addEventListener(
      'keydown',
      ({ key, shiftKey }) => key === 'Enter' && this.go(this.place + (shiftKey ? -1 : 1)),
    );
    byId('next-match').addEventListener('click', () => this.go(this.place + 1));
    byId('previous-match').addEventListener('click', () => this.go(this.place - 1));
  }

  clear(): void {
    this.input.value = '';
    this.opened = [];
    this.run();
  }

  /** A shortened line shows in full while it holds the match, and so does a mention's address. */
  private reveal(range: Range | undefined): void {
    this.revealed?.classList.remove('revealed');
    this.revealed = range?.startContainer.parentElement?.closest('summary, .chip');
    this.revealed?.classList.add('revealed');
  }

  private async run(): Promise<void> {
    this.reveal(undefined);
    const words = folded(this.input.value).trim().replace(/\s+/g, ' ');
    const pattern = words ? new RegExp(patternOf(words), 'g') : undefined;
    Object.assign(this, { pattern, hits: [], total: 0 });
    paint('matches', []);
    paint('match', []);
    byId('matches').hidden = !pattern;
    byId('match-count').textContent = 'Searching…';
    const hits = pattern && (await this.count(pattern));
    if (!hits) return;
    this.hits = hits;
    this.total = hits.reduce((sum, { count }) => sum + count, 0);
    byId('match-count').textContent = 'No matches';
    await this.go(hits.reduce((before, { beat, count }) => before + (beat < this.stage.index ? count : 0), 0));
  }

  /** Undefined when a newer search has begun. */
  private async count(pattern: RegExp): Promise<Search['hits'] | undefined> {
    const hits: Search['hits'] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const [beat, { element }] of this.stage.beats.all.entries()) {
      let count = countIn(element.textContent, pattern);
      for (const slot of packedIn(element))
        count += countIn(textOf(await packedBody(slot)), pattern) - countIn(slot.textContent, pattern);
      if (count > 0) hits.push({ beat, count });
      if (performance.now() > sliceEnd) {
        await new Promise((resolve) => setTimeout(resolve));
        sliceEnd = performance.now() + SLICE_MS;
      }
      if (pattern !== this.pattern) return undefined;
    }
    return hits;
  }

  private async go(wanted: number): Promise<void> {
    const { pattern, total, stage } = this;
    if (!pattern || total === 0) return;
    const place = (wanted + total) % total;
    this.place = place;
    let nth = place;
    const hit = this.hits.find(({ count }) => {
      nth -= count;
      return nth < 0;
    });
    if (!hit) return;
    const { element } = stage.beats.at(hit.beat);
    await unpack(packedIn(element));
    if (pattern !== this.pattern || place !== this.place) return;
    const spans = [...locateAll(element.textContent ?? '', pattern)];
    const own = Math.min(nth + hit.count, spans.length - 1);
    const firstPainted = Math.max(0, own - MOST_PAINTED / 2);
    const ranges = rangesIn(element, spans.slice(firstPainted, firstPainted + MOST_PAINTED));
    const range = ranges[own - firstPainted];
    this.beforeJump();
    showInView(element);
    for (const fold of this.opened) fold.open = false;
    stage.moveTo(hit.beat);
    this.opened = unfold(range?.startContainer.parentElement ?? element);
    paint(
      'matches',
      ranges.filter((each) => each !== range),
    );
    paint('match', range ? [range] : []);
    this.reveal(range);
    if (range) scrollToRange(range);
    stage.hold(range?.startContainer.parentElement ?? element);
    byId('match-count').textContent = `${place + 1} of ${total}`;
  }
}

function scrollToRange(range: Range): void {
  const holder = range.startContainer.parentElement as HTMLElement;

  const scroller = holder.closest('pre, .table');
  const [box, inner] = [scroller?.getBoundingClientRect(), range.getBoundingClientRect()];
  if (box)
    scroller?.scrollBy(
      inner.right > box.right || inner.left < box.left ? inner.left - box.left - box.width / 3 : 0,
      inner.top - box.top - box.height / 2,
    );
  scrollBy(0, range.getBoundingClientRect().top - innerHeight / 2.5);
}
