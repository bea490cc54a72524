// The search box of a site's index. It finds words in prompts, answers and changed paths, and links to their places.

import { around, folded, locate, patternOf, termsOf } from '../src/common/fold.js';
import { all, byId, root } from './player/dom.js';
import { applyTheme } from './player/theme.js';

const MOST_TURNS = 3;
const REACH = 40;

interface Entry {
  element: HTMLElement;
  text: string;
  turns: { element: HTMLElement; text: string }[];
}

const withText = (element: HTMLElement): Entry['turns'][number] => ({
  element,
  text: folded(element.textContent ?? ''),
});

function hitIn(turn: HTMLElement, page: string, patterns: RegExp[]): HTMLElement {
  const text = turn.textContent ?? '';
  const place = patterns.map((pattern) => locate(text, pattern)).find(Boolean) ?? [0, 0];
  const [before, words, after] = around(text, place, REACH);
  const link = Object.assign(document.createElement('a'), { className: 'hit', dir: 'auto' });
  const { turn: number } = turn.dataset;
  link.href = `${page}#${number ? `turn-${number}` : 'files'}`;
  const part = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  link.append(part('b', number ? `Turn ${number}` : 'Changed'), ' ', before, part('mark', words), after);
  return link;
}

function show({ element, text, turns }: Entry, patterns: RegExp[]): void {
  element.hidden = !patterns.every((pattern) => pattern.test(text));
  if (element.hidden) return;
  const page = element.querySelector('a')?.getAttribute('href') ?? '';
  const scored = turns.map((turn) => ({ turn, score: patterns.filter((pattern) => pattern.test(turn.text)).length }));
  const best = scored.filter(({ score }) => score).sort((a, b) => b.score - a.score);
  element.append(...best.slice(0, MOST_TURNS).map(({ turn }) => hitIn(turn.element, page, patterns)));
}

root.classList.add('js');
applyTheme(null);
addEventListener('DOMContentLoaded', () => {
  const [input, count] = [byId<HTMLInputElement>('search'), byId('count')];
  const whole = count.textContent;
  let entries: Entry[] | undefined;
  function search(): void {
    entries ??= all('#replays > li').map((element) => ({
      ...withText(element),
      turns: all('[data-turn], [data-path]', element).map(withText),
    }));
    const patterns = termsOf(input.value).map(patternOf);
    for (const hit of all('.hit')) hit.remove();
    for (const entry of entries) show(entry, patterns);
    const shown = entries.filter(({ element }) => !element.hidden).length;
    count.textContent = patterns.length ? `${shown} of ${whole}` : whole;
  }
  input.addEventListener('input', () => {
    history.replaceState(input.value, '');
    search();
  });
  // The history entry keeps the words, for Back.
  input.value = history.state ?? '';
  if (input.value) search();
});
