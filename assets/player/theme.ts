import { byId, root } from './dom.js';

const THEMES = ['system', 'light', 'dark'];
const KEY = 'threadreel-theme';

/** Storage throws in a sandboxed frame. */
function stored(theme?: string): string | null {
  try {
    if (theme) localStorage.setItem(KEY, theme);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function applyTheme(asked: string | null): void {
  root.dataset.theme = [asked, stored()].find((theme) => theme && THEMES.includes(theme)) ?? 'system';
}

export function setUpThemeSwitch(): void {
  const button = byId('theme');
  const label = (): void => {
    button.textContent = `Theme: ${root.dataset.theme}`;
  };
  button.addEventListener('click', () => {
    root.dataset.theme = THEMES[(THEMES.indexOf(root.dataset.theme ?? '') + 1) % THEMES.length];
    stored(root.dataset.theme);
    label();
  });
  label();
}
