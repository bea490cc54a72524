// Finishes turns and steps as they near the window: buttons are added, and packed bodies unpacked.

import { addStepActions, addTurnActions } from './actions.js';
import type { Beats } from './beats.js';
import { all, byId } from './dom.js';
import { unpack } from './packed.js';

function finishStep(step: HTMLElement): void {
  addStepActions(step);
  unpack(all(':scope > [data-packed]', step));
}

export function finishInView({ turns }: Beats): void {
  const near = new Set<Element>();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) {
          near.delete(target);
          continue;
        }
        near.add(target);
        addTurnActions(target as HTMLElement);
        all('.step[open]', target).forEach(finishStep);
      }
    },
    { rootMargin: '600px' },
  );
  for (const { element } of turns) observer.observe(element);
  byId('thread').addEventListener(
    'toggle',
    ({ target }) => {
      const step = target as HTMLElement;
      if (step.matches('.step[open]') && near.has(step.closest('.turn') as Element)) finishStep(step);
    },
    true,
  );
}
