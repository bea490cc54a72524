// Text fitted to columns, where an emoji or an East Asian character takes two.

import stringWidth from 'string-width';
import { printable } from './print.js';

export const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

export const cell = (text: string): string => printable(text).replace(/\s+/g, ' ');

export function clipped(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (widthOf(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function padded(text: string, width: number): string {
  const kept = clipped(text, width);
  return kept + ' '.repeat(Math.max(0, width - widthOf(kept)));
}
