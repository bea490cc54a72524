// Jumps: by link, by turn, by step and by failure.

import { noteDeparture, returnToDeparture } from './departures.js';
import { all, byId, isEmbed, scrollToElement, unfold } from './dom.js';
import type { Playback } from './playback.js';
import type { Stage } from './stage.js';
import { showInView } from './views.js';

export class Navigation {
  private lastFailure?: Element;

  constructor(
    private readonly stage: Stage,
    private readonly playback: Playback,
  ) {
    addEventListener('hashchange', () => {
      const element = returnToDeparture();
      if (element) stage.hold(element);
      else this.toAddress();
    });
    addEventListener('pageshow', ({ persisted }) => persisted || this.toAddress());
    addEventListener('click', (event) => {
      const target = event.target as Element;
      // A link cannot stand inside a summary, so its words there pass the click on.
      const passedOn = target.closest('summary u')?.closest('.step')?.querySelector<HTMLElement>('a.resolved');
      const link = target.closest<HTMLAnchorElement>('a[href^="#"]');
      // In an embed, the address holds the settings, and the browser's own jump would move the page around it.
      if (passedOn || (link && isEmbed())) event.preventDefault();
      else if (link) noteDeparture(link);
      passedOn?.click();
      // After the browser's own jump, which makes the entry in its history.
      if (link) setTimeout(() => this.toId(link.hash.slice(1)));
    });
  }

  /** The browser would restore a scroll position from when other folds were open, so the address decides. */
  toAddress(): void {
    const id = location.hash.slice(1);
    if (!document.getElementById(id)) return;
    history.scrollRestoration = 'manual';
    this.toId(id);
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
    const failures = all('.failed', byId('thread')).filter((each) => !each.querySelector('.failed'));
    const isOnFailure = lastFailure && stage.beats.indexOf(lastFailure) === stage.index;
    const next = isOnFailure
      ? failures[failures.indexOf(lastFailure as HTMLElement) + 1]
      : failures.find((each) => (stage.beats.indexOf(each) ?? 0) >= stage.index);
    this.lastFailure = next ?? failures[0];
    if (this.lastFailure) this.toElement(this.lastFailure);
    else byId('announcer').textContent = 'No failure in this thread is unresolved.';
  }

  private toBeat(index: number): void {
    const { element } = this.stage.beats.at(index);
    this.stage.seek(index);
    this.focus(element);
  }

  private toElement(target: Element): void {
    const element = target.matches('summary') ? (target.parentElement as Element) : target;
    const index = this.stage.beats.indexOf(element);
    showInView(element);
    for (const fold of all<HTMLDetailsElement>(':scope.file > details', element)) fold.open = true;
    if (index === undefined) this.playback.stop();
    else this.stage.moveTo(index);
    unfold(element);
    if (element instanceof HTMLDetailsElement) element.open = true;
    scrollToElement(element);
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
