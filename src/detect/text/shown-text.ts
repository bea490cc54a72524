import { settled, withoutHiddenText } from '../../common/settle.js';
import type { Role } from '../../model/walk.js';

export const isFromTerminal = (role: Role): boolean => role === 'output' || role === 'error';

/** A stored text as a reader would have seen it, which is what redaction scans and an export holds. */
export const asShown = (stored: string, role: Role): string =>
  isFromTerminal(role) ? settled(stored) : withoutHiddenText(stored);
