// The search box of a site's index.

import { all, byId, root } from './player/dom.js';
import { applyTheme } from './player/theme.js';

const folded = (text: string): string => text.normalize().toLowerCase();

root.classList.add('js');
applyTheme(null);
addEventListener('DOMContentLoaded', () => {
  const [input, count, entries] = [byId<HTMLInputElement>('search'), byId('count'), all('#replays > li')];
  const whole = count.textContent;
  input.addEventListener('input', () => {
    const words = folded(input.value).split(/\s+/);
    for (const entry of entries) entry.hidden = !words.every((word) => folded(entry.textContent ?? '').includes(word));
    count.textContent = input.value.trim() ? `${entries.filter(({ hidden }) => !hidden).length} of ${whole}` : whole;
  });
});
