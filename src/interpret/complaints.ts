// How shells and the usual tools say that they could not do their job.

import { ensured } from '../common/lists.js';

const TOOLS =
  String.raw`(?:/[\w/]{1,30}/)?(?:rg|[ef]?grep|sed|cat|ls|nl|head|tail|find|diff|cmp|cd|xargs|fatal|` +
  `usage|bash|zsh|sh)`;
const POWERSHELL = String.raw`^\s*\+ (?:CategoryInfo|FullyQualifiedErrorId)|^(?:\s*Line \|)`;
const COMPLAINT = new RegExp(`^${TOOLS}(?::\\w+){0,2}: |${POWERSHELL}`, 'm');
const CRASH =
  /^(?:Traceback \(most|\w*(?:Error|Exception)\b[^\n]{0,80}:|(?:error|panic)(?:\[\w+\])?: )|^ {2,}at .*:\d+/m;
/** The shell could not read the line, so none of it ran. */
const UNREADABLE = new RegExp(
  String.raw`\bParserError\b|ParentContainsErrorRecordException|` +
    String.raw`^(?:\/[\w/]{1,30}\/)?(?:ba|z)?sh:.{0,30}(?:syntax error|parse error|unexpected EOF|unmatched)`,
  'm',
);
const BY_PROGRAM = /^(?:\/[\w/]{1,30}\/)?([\w-]{1,30}) ?:(?:\w+:){0,2} (.{1,600})|^Exception calling "(\w+)"/gm;

export const hasComplaint = (output: string): boolean => COMPLAINT.test(output);
export const hasCrash = (output: string): boolean => CRASH.test(output);
export const wasUnreadable = (output: string): boolean => UNREADABLE.test(output);

/** What each program said in its own name. The shell's own is under `sh`. */
export function complaintsIn(output: string): Map<string, string[]> {
  const said = new Map<string, string[]>();
  for (const [, program = '', words = '', method] of output.matchAll(BY_PROGRAM)) {
    const name = method ? `[file]::${method}` : program.replace(/^(?:ba|z)sh$/, 'sh');
    ensured(said, name.toLowerCase(), () => []).push(words);
  }
  return said;
}
