// Changed lines, for the formats that are plain text.

import { grouped } from '../common/wording.js';
import type { LineCounts, Total } from '../model/story.js';

/** Empty when the record does not hold them. */
export const countsText = (lines: LineCounts | undefined): string =>
  lines ? `+${grouped(lines.added)}${lines.removed === undefined ? '' : ` −${grouped(lines.removed)}`}` : '';

export function totalText({ lines, isSum }: Total): string {
  return lines.added || lines.removed ? countsText(lines) + (isSum ? ' summed' : '') : '';
}
