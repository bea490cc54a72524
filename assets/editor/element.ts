// Elements are built from text nodes, so that nothing of a thread or of an edit is ever read as markup.

type Child = Node | string | false | undefined;
type Tags = HTMLElementTagNameMap;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]>,
  ...children: Child[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** `name` is for a button whose text does not say what it acts on. */
export const button = (
  text: string,
  onclick: (event: MouseEvent) => void,
  className = '',
  name?: string,
): HTMLButtonElement =>
  // The list under the pointer changes with the first click, so the second of a double click would hit another row.
  element(
    'button',
    {
      type: 'button',
      onclick: (event) => (event.detail > 1 && !className.includes('name') ? undefined : onclick(event)),
      className,
      ariaLabel: name ?? null,
    },
    text,
  );

export function checkbox(name: string, onChange: (isOn: boolean) => void): HTMLInputElement {
  const box = element('input', { type: 'checkbox', ariaLabel: name, title: name });
  box.addEventListener('change', () => onChange(box.checked));
  return box;
}

const FOCUSABLE = 'button, input, summary, a[href]';

/** Replaces what an element holds, and leaves the focus on the control that takes the place of the focused one. */
export function refill(parent: Element, children: Node[]): void {
  const controls = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const place = parent.contains(document.activeElement)
    ? controls().indexOf(document.activeElement as HTMLElement)
    : -1;
  parent.replaceChildren(...children);
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}
