import type { Clean } from '../model/replay.js';

/** The one cast to `Clean`. Only `redact.ts` calls it, on text that has been masked or that it wrote itself. */
export const clean = (text: string): Clean => text as Clean;
