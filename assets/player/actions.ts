// Copy and link buttons, added only to what has come into view. Their words are no part of the text.

import { asMarkdown } from './as-markdown.js';
import { all, byId } from './dom.js';
import { packedIn, unpack } from './packed.js';

const CONFIRMATION_MS = 1400;

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A sandboxed frame may refuse the clipboard, and still allow the copy command.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return isCopied;
  }
}

function actions(...buttons: [name: string, text: () => string | Promise<string>][]): HTMLElement {
  const bar = Object.assign(document.createElement('div'), { className: 'actions' });
  for (const [name, text] of buttons) {
    const button = bar.appendChild(
      Object.assign(document.createElement('button'), { type: 'button', ariaLabel: name }),
    );
    button.dataset.text = name;
    button.addEventListener('click', async () => {
      const outcome = (await copy(await text())) ? 'Copied' : 'Could not copy';
      byId('announcer').textContent = button.dataset.text = outcome;
      setTimeout(() => {
        button.dataset.text = name;
        byId('announcer').textContent = '';
      }, CONFIRMATION_MS);
    });
  }
  return bar;
}

export function addStepActions(step: HTMLElement): void {
  if (step.matches('.thought, .group, .wrapper') || step.querySelector(':scope > .actions')) return;
  const command = async (): Promise<string> => {
    await unpack(packedIn(step));
    return (
      (step.querySelector(':scope > pre:is(.command, .script)') ?? step.querySelector(':scope > summary > code'))
        ?.textContent ?? ''
    );
  };
  const link = (): string => `${location.href.split('#')[0]}#${step.id}`;
  const bar = step.matches('.command, .script')
    ? actions(['Copy command', command], ['Copy link', link])
    : actions(['Copy link', link]);
  step.firstElementChild?.after(bar);
}

export function addTurnActions(turn: HTMLElement): void {
  for (const byline of all('.answer > .byline:not(:has(.actions))', turn))
    byline.append(actions(['Copy answer', () => asMarkdown(byline.nextElementSibling as Element)]));
  for (const code of all('.prose :not(.code-block) > pre.code, .prose > pre.code', turn)) {
    const block = Object.assign(document.createElement('div'), { className: 'code-block' });
    code.replaceWith(block);
    block.append(code, actions(['Copy code', () => code.textContent ?? '']));
  }
}
