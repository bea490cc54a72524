// Finishes turns and steps as they near the window: buttons are added, and packed bodies unpacked.

import { addStepActions, addTurnActions } from './actions.js';
import { all, byId } from './dom.js';
import { unpack } from './packed.js';

const NEAR = { rootMargin: '600px' };

/** Returns a function that takes on a turn. */
export function finishInView(): (turn: Element) => void {
  const nearTurns = new Set<Element>();
  // One turn can hold megabytes, so each body waits for its own moment.
  const slots = new IntersectionObserver((entries) => {
    const due = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target as HTMLElement);
    for (const slot of due) slots.unobserve(slot);
    unpack(due);
  }, NEAR);

  function finishStep(step: HTMLElement): void {
    addStepActions(step);
    for (const slot of all(':scope > [data-packed], :scope > .file-change > [data-packed]', step)) slots.observe(slot);
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) {
        nearTurns.delete(target);
        continue;
      }
      nearTurns.add(target);
      addTurnActions(target as HTMLElement);
      all('.step[open]', target).forEach(finishStep);
      for (const slot of all('.part > [data-packed]', target)) slots.observe(slot);
    }
  }, NEAR);

  function onToggle({ target }: Event): void {
    const step = target as HTMLElement;
    if (step.matches('.step[open]') && nearTurns.has(step.closest('.turn') as Element)) finishStep(step);
  }
  byId('thread').addEventListener('toggle', onToggle, true);
  return (turn) => observer.observe(turn);
}
