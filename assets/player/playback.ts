// Reveals the document beat by beat. All that a beat changes while it plays is undone when it is left.

import type { Beat } from './beats.js';
import { byId, paint, prefersStillness, rangesIn, root } from './dom.js';
import type { Stage } from './stage.js';

const LONGEST_WAIT_MS = 2000;
const SHORTEST_RUN_MS = 450;
const TYPING_MS_PER_CHARACTER = 18;
const READING_MS_PER_CHARACTER = 28;
const LONGEST_READ_MS = 9000;
const GLANCE_MS = 450;
const OPEN_STEP_MS = 1700;
/** The player's bar, and some air above it. */
const BOTTOM_MARGIN = 150;
const TOP_MARGIN = 24;

interface Timing {
  /** Typing or running. */
  action: number;
  total: number;
}

function timingOf({ element, isStep }: Beat): Timing {
  const length = element.querySelector(':scope > .typed')?.textContent?.length ?? 0;
  if (element.matches('.prompt')) {
    const action = Math.min(LONGEST_WAIT_MS, length * TYPING_MS_PER_CHARACTER);
    return { action, total: action + Math.min(LONGEST_WAIT_MS, GLANCE_MS * 2 + length * 4) };
  }
  if (!isStep)
    return {
      action: 0,
      total: Math.min(LONGEST_READ_MS, GLANCE_MS + (element.textContent?.length ?? 0) * READING_MS_PER_CHARACTER),
    };
  const runs = element.matches('.command, .script, .mcp, .tool, .search, .agent, .group, .input');
  const action = runs ? Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_RUN_MS, Number(element.dataset.ms ?? 0))) : 0;
  return { action, total: action + (element.matches('[open]') ? OPEN_STEP_MS : GLANCE_MS * (runs ? 1 : 1.8)) };
}

const room = (): number => Math.max(120, innerHeight - BOTTOM_MARGIN);

/** How far into a tall beat the reader has come, as a share of its time. It is the inverse of `follow`. */
function shareRead({ element }: Beat): number {
  const { top, height } = element.getBoundingClientRect();
  const overflow = height - room() + TOP_MARGIN;
  return overflow > 0 && top < 0 ? (Math.min(1, (TOP_MARGIN - top) / overflow) + 0.3) / 1.5 : 0;
}

export class Playback {
  isPlaying = false;
  private frame = 0;
  private current?: { beat: Beat; timing: Timing; elapsed: number };
  private hasEnded = false;

  constructor(private readonly stage: Stage) {
    stage.addEventListener('change', () => {
      this.hasEnded = false;
      // Whatever moved the place, the beat that was playing is over.
      if (this.current && this.current.beat !== stage.beats.at(stage.index)) this.leaveBeat();
    });
  }

  /** From the control itself, which a browser may restore after Back without telling anyone. */
  private get speed(): number {
    return Number(byId<HTMLSelectElement>('speed').value);
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  play(): void {
    const { stage } = this;
    const isAtEnd =
      stage.neighbour(1) === undefined && stage.beats.at(stage.index).element.getBoundingClientRect().bottom <= room();
    stage.moveTo(this.hasEnded || isAtEnd ? 0 : stage.index);
    const beat = stage.beats.at(stage.index);
    const timing = timingOf(beat);
    this.current = { beat, timing, elapsed: timing.total * shareRead(beat) };
    // A focus ring left on a step would stay in the picture.
    byId('thread').querySelector<HTMLElement>(':focus')?.blur();
    stage.setStaged(true);
    this.setPlaying(true);
    let last = performance.now();
    const tick = (now: number): void => {
      // A hidden tab gets no frames, and must not skip ahead when it is shown again.
      this.advance(Math.min(100, Math.max(0, now - last)));
      last = now;
      if (this.isPlaying) this.frame = requestAnimationFrame(tick);
    };
    this.advance(0);
    this.frame = requestAnimationFrame(tick);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.leaveBeat();
    this.setPlaying(false);
  }

  /** Ends playback, and shows the whole document again. */
  stop(): void {
    this.pause();
    if (this.stage.isStaged) this.stage.setStaged(false);
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    root.classList.toggle('playing', isPlaying);
    byId('play').ariaLabel = isPlaying ? 'Pause' : 'Play';
  }

  private advance(ms: number): void {
    const { stage } = this;
    if (!stage.isShown(stage.index) || (this.current && this.current.elapsed >= this.current.timing.total)) {
      const next = stage.neighbour(1);
      if (next === undefined) {
        this.stop();
        this.hasEnded = true;
        return;
      }
      stage.moveTo(next);
    }
    const beat = stage.beats.at(stage.index);
    this.current ??= { beat, timing: timingOf(beat), elapsed: 0 };
    this.current.elapsed += ms * this.speed;
    const { elapsed, timing } = this.current;
    beat.element.classList.add('arriving');
    this.showAction(beat, elapsed < timing.action ? elapsed / timing.action : 1);
    this.follow(beat, elapsed / timing.total, ms);
  }

  private showAction({ element, isStep }: Beat, share: number): void {
    element.classList.toggle('running', isStep && share < 1);
    const typed = !isStep && share < 1 && !prefersStillness() ? element.querySelector(':scope > .typed') : null;
    const length = typed?.textContent?.length ?? 0;
    paint('untyped', typed ? rangesIn(typed, [[Math.floor(length * share), length]]) : []);
  }

  /** Keeps the beat's end above the bar. One taller than the window is scrolled through as it is read. */
  private follow({ element }: Beat, share: number, ms: number): void {
    const { top, bottom, height } = element.getBoundingClientRect();
    const overflow = height - room() + TOP_MARGIN;
    const read = prefersStillness() ? 0 : overflow * Math.min(1, Math.max(0, share * 1.5 - 0.3));
    const intoView = bottom > room() ? bottom - room() : Math.min(0, top - TOP_MARGIN);
    const throughText = top - TOP_MARGIN + read;
    // What the reader has passed is not shown again.
    const distance = overflow <= 0 ? intoView : bottom > 0 ? Math.max(0, throughText) : throughText;
    if (Math.abs(distance) < 1) return;
    const isJump = prefersStillness() || Math.abs(distance) > innerHeight * 1.5;
    scrollBy(
      0,
      isJump ? distance : Math.sign(distance) * Math.ceil(Math.abs(distance) * Math.min(1, (ms * this.speed) / 140)),
    );
  }

  private leaveBeat(): void {
    this.current?.beat.element.classList.remove('arriving', 'running');
    this.current = undefined;
    paint('untyped', []);
  }
}
