// Codex cuts the middle out of a long output, marks the place, and puts a notice before the whole.

import { AGENT_CUT } from '../../../../model/markers.js';
import { parseJson } from '../../../storage/json.js';

const NOTICE = /^(?:Warning: truncated output \([^\n]*\n)?Total output lines: \d+\n\n/;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|\\/g;

/** The notice stays where nothing else says that the output is not whole. */
export const withoutCutNotice = (output: string): string =>
  NOTICE.test(output) && AGENT_CUT.test(output) ? output.replace(NOTICE, '') : output;

/** A cut can split an escape in a JSON string. The backslash that it leaves is then read as itself. */
export function parseCutJson(source: string): unknown {
  const whole = parseJson(source);
  if (whole !== undefined || !AGENT_CUT.test(source)) return whole;
  return parseJson(source.replace(ESCAPE, (each) => (each.length === 1 ? '\\\\' : each)));
}
