// What lies over the page: a message, a question, and a bubble of actions.

import { byId } from '../player/dom.js';
import { button, element } from './element.js';

const GAP = 8;

export const closeToast = (): void => byId('toast').replaceChildren();

export function toast(message: string, tone: 'good' | 'bad' | '' = ''): void {
  const close = button('Close', closeToast, 'link');
  byId('toast').replaceChildren(element('p', {}, element('span', { className: tone }, message), close));
}

export interface Question {
  question: string;
  hint: string;
  value?: string;
  maxLength: number;
  isLong?: boolean;
}

/** Undefined when the author cancels. */
export function ask({ question, hint, value = '', maxLength, isLong }: Question): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>('dialog');
  const field = byId<HTMLTextAreaElement>('answer');
  const form = byId<HTMLFormElement>('answer-form');
  byId('question').textContent = question;
  byId('hint').textContent = hint;
  Object.assign(field, { value, maxLength, rows: isLong ? 7 : 2 });
  dialog.onkeydown = (event) => {
    if (event.key !== 'Escape' || field.value === value) return;
    event.preventDefault();
    byId('hint').textContent = 'Save keeps what you typed, and Cancel discards it.';
  };
  field.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing || (isLong && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close('save');
  };
  byId('cancel').onclick = () => dialog.close();
  dialog.returnValue = '';
  dialog.showModal();
  if (!isLong) field.select();
  return new Promise((resolve) => {
    dialog.onclose = () =>
      resolve(dialog.returnValue ? (isLong ? field.value : field.value.replace(/\s+/g, ' ')).trim() : undefined);
  });
}

let opener: HTMLElement | undefined;

export function closeBubble(): void {
  const bubble = byId('bubble');
  if (bubble.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  bubble.togglePopover(false);
}

/** A bubble that a control opens takes the focus, and gives it back. */
export function openBubble(anchor: Range | HTMLElement, children: Node[], className = ''): void {
  const bubble = byId('bubble');
  bubble.className = `menu ${className}`;
  bubble.replaceChildren(...children);
  bubble.togglePopover(true);
  const { left, width, bottom, top } = anchor.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = bubble;
  const x = Math.min(left + (width - offsetWidth) / 2, document.documentElement.clientWidth - offsetWidth - GAP);
  const y = bottom + GAP + offsetHeight < innerHeight ? bottom + GAP : Math.max(top - GAP - offsetHeight, GAP);
  Object.assign(bubble.style, { left: `${Math.max(GAP, x) + scrollX}px`, top: `${y + scrollY}px` });
  opener = anchor instanceof HTMLButtonElement ? anchor : undefined;
  if (opener) bubble.querySelector('button')?.focus({ preventScroll: true });
}

export function setUpBubble(): void {
  const bubble = byId('bubble');
  addEventListener('pointerdown', ({ target }) => bubble.contains(target as Node) || closeBubble());
  // A press would clear the selection that the bubble is about.
  bubble.addEventListener('mousedown', (event) => event.target instanceof HTMLButtonElement && event.preventDefault());
  bubble.addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && closeBubble());
}
