// Jumps: by link, by turn, by step and by failure.

import { all, byId, unfold } from './dom.js';
import type { Playback } from './playback.js';
import type { Stage } from './stage.js';
import { showInView } from './views.js';

export class Navigation {
  private lastFailure?: Element;

  constructor(
    private readonly stage: Stage,
    private readonly playback: Playback,
  ) {
    addEventListener('hashchange', () => this.toId(location.hash.slice(1)));
    addEventListener('click', (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
      if (!link) return;
      // After the browser's own jump, which remembers the place for Back.
      setTimeout(() => this.toId(link.hash.slice(1)));
      // In an embed, the address holds the settings.
      if (location.hash.startsWith('#embed')) event.preventDefault();
    });
  }

  toId(id: string): void {
    const element = document.getElementById(id);
    if (element) this.toElement(element);
  }

  turn(direction: 1 | -1): void {
    const { stage } = this;
    const { turn } = stage.beats.at(stage.index);
    const next =
      direction < 0 && stage.index > turn.first ? turn : stage.beats.turns[stage.beats.turns.indexOf(turn) + direction];
    this.toBeat(next?.first ?? stage.index);
  }

  step(direction: 1 | -1): void {
    this.toBeat(this.stage.neighbour(direction) ?? this.stage.index);
  }

  failure(): void {
    const { stage, lastFailure } = this;
    const failures = all('.failed', byId('thread'));
    const isOnFailure = lastFailure && stage.beats.indexOf(lastFailure) === stage.index;
    const next = isOnFailure
      ? failures[failures.indexOf(lastFailure as HTMLElement) + 1]
      : failures.find((each) => (stage.beats.indexOf(each) ?? 0) >= stage.index);
    this.lastFailure = next ?? failures[0];
    if (this.lastFailure) this.toElement(this.lastFailure);
    else byId('announcer').textContent = 'Nothing failed in this thread.';
  }

  private toBeat(index: number): void {
    const { element } = this.stage.beats.at(index);
    this.stage.seek(index);
    this.focus(element);
  }

  private toElement(element: Element): void {
    const index = this.stage.beats.indexOf(element);
    showInView(element);
    if (index === undefined) this.playback.stop();
    else this.stage.moveTo(index);
    unfold(element);
    if (element instanceof HTMLDetailsElement) element.open = true;
    element.scrollIntoView();
    if (index !== undefined) this.stage.hold(element);
    this.focus(element as HTMLElement);
  }

  /** So that Tab goes on from here, and Enter opens a step. */
  private focus(element: HTMLElement): void {
    if (this.playback.isPlaying) return;
    this.stage.point(element);
    const summary = element.querySelector<HTMLElement>(':scope > summary');
    if (!summary) element.tabIndex = -1;
    (summary ?? element).focus({ preventScroll: true });
  }
}
