// The controls beside each turn and step. They stand before it, since a fold's summary may hold no control.

import { LONGEST_NOTE, type State, type TurnRow } from '../../src/editor/protocol.js';
import type { TurnView } from '../../src/model/preview.js';
import { all } from '../player/dom.js';
import { button, checkbox, element } from './element.js';
import { ask, openBubble, toast } from './overlays.js';
import { call } from './server.js';
import { change, inTurn, state } from './store.js';

const NOUNS = { outputs: 'output', patches: 'diff' };
const NAME_LENGTH = 60;

/** Notes that were typed and could not be saved, by their turn's key. */
const unsavedNotes = new Map<string, string>();

const keysOf = ({ dataset }: HTMLElement): string[] => dataset.keys?.split(',') ?? [];

export function keepBox(name: string, keys: string[]): HTMLInputElement {
  const box = checkbox(`Keep ${name}`, (isOn) => change({ type: 'keep', keys: keysOf(box), isOn }));
  box.dataset.keys = keys.join();
  return box;
}

async function editNote({ key, number, note }: TurnRow): Promise<void> {
  const hint = 'Readers see it above the turn. Markdown works, and an empty note is removed. Ctrl+Enter saves.';
  const text = await ask({
    question: `Your note on turn ${number}`,
    hint,
    value: unsavedNotes.get(key) ?? note,
    maxLength: LONGEST_NOTE,
    isLong: true,
  });
  unsavedNotes.delete(key);
  if (text === undefined) return;
  await change({ type: 'note', key, text });
  if (text && state().turns.find((turn) => turn.key === key)?.note !== text) unsavedNotes.set(key, text);
}

async function copyQuote(turn: number): Promise<void> {
  const { html } = await call('quote', { turn });
  try {
    await navigator.clipboard.writeText(html);
    toast(`Copied turn ${turn} as a quote, redacted as for a site. Paste it into your post.`);
  } catch {
    // A browser may refuse the clipboard once the click is some time past.
    ask({
      question: `Copy this quote of turn ${turn}`,
      hint: 'Paste it into your post.',
      value: html,
      maxLength: html.length,
      isLong: true,
    });
  }
}

function turnMenu(opener: HTMLElement, { key, number }: TurnRow, promptKey: string | undefined): void {
  const isPromptOut = state().leftOut.includes(promptKey ?? '');
  const actions = [
    button('Keep only this turn', () => change({ type: 'keep-only', key })),
    button('Keep from here on', () => change({ type: 'keep-range', key })),
  ];
  if (!state().isDiff && !state().leftOut.includes(key))
    actions.push(button('Copy as quote', () => inTurn(() => copyQuote(number))));
  if (promptKey) {
    const words = isPromptOut ? 'Restore the prompt' : 'Leave out the prompt';
    actions.push(button(words, () => change({ type: 'keep', keys: [promptKey], isOn: isPromptOut })));
  }
  openBubble(opener, actions, 'column');
}

function turnControls(row: TurnRow, prompt: HTMLElement | null): HTMLElement {
  const name = `turn ${row.number}`;
  const noting = row.note ? 'Edit note' : 'Add a note';
  const actions = [
    element('span', { className: 'when-out' }, 'left out'),
    row.isNew && element('span', { className: 'new' }, 'new'),
    button(noting, () => editNote(row), 'link', `${noting} on ${name}`),
    button(
      'More',
      ({ currentTarget }) => turnMenu(currentTarget as HTMLElement, row, prompt?.dataset.key),
      'link',
      `More for ${name}`,
    ),
  ];
  return element('div', { className: 'controls of-turn' }, keepBox(name, [row.key]), element('span', {}, ...actions));
}

function partControl(key: string, { what, isRemoved }: TurnView['parts'][string], name: string): HTMLElement {
  const words = isRemoved ? `Restore ${NOUNS[what]}` : `Remove ${NOUNS[what]}`;
  const act = (): Promise<void> => change({ type: 'strip', what, key, isOn: !isRemoved });
  return button(words, act, isRemoved ? 'link' : 'link shy', `${words} of ${name}`);
}

function stepControls(step: HTMLElement, parts: TurnView['parts']): HTMLElement {
  const { key } = step.dataset;
  const keys = key ? [key] : all(':scope > .steps > [data-key]', step).map(({ dataset }) => dataset.key ?? '');
  const line = step.matches('.step') ? step.firstElementChild : step;
  const name = `“${line?.textContent?.replace(/\s+/g, ' ').trim().slice(0, NAME_LENGTH)}”`;
  const part = parts[key ?? ''];
  const action = step.matches('.step') && element('span', {}, key && part && partControl(key, part, name));
  return element('div', { className: `controls of-${step.classList[0]}` }, keepBox(name, keys), action);
}

export function addControls(draft: HTMLElement, row: TurnRow, parts: TurnView['parts']): void {
  const first = draft.querySelector('.turn > :not(.annotation)');
  const prompt = first?.matches('.prompt') ? (first as HTMLElement) : null;
  for (const step of all('.turn :is([data-key], .group)', draft))
    if (step !== prompt) step.before(stepControls(step, parts));
  first?.before(turnControls(row, prompt));
}

export function showChoices(within: HTMLElement, { leftOut, locked }: State): void {
  const [out, fixed] = [new Set(leftOut), new Set(locked)];
  for (const each of all('[data-key]', within)) each.classList.toggle('left-out', out.has(each.dataset.key ?? ''));
  for (const box of all<HTMLInputElement>('[data-keys]', within)) {
    const keys = keysOf(box);
    const kept = keys.filter((key) => !out.has(key)).length;
    Object.assign(box, { checked: kept === keys.length, indeterminate: kept > 0 && kept < keys.length });
    box.disabled = keys.every((key) => fixed.has(key));
    if (box.disabled) box.title = 'Left out in the thread that this one came from';
  }
}
