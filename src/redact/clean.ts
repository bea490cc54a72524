import type { Clean } from '../model/replay.js';

/** The one cast to `Clean`. It is for text that has been masked, or that redaction wrote itself. */
export const clean = (text: string): Clean => text as Clean;
