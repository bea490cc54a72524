// A call that was refused or could not run has no envelope and no flag: only its wording tells.

import type { OutputPart } from '../../entry.js';

const QUOTED = String.raw`"((?:[^"\\]+|\\[\s\S])*)"`;
const PROCESS_ERROR = new RegExp(String.raw`(?:^|: )(?:CreateProcess|ProcessFailed) \{ message: ${QUOTED}`);
const REJECTED = new RegExp(String.raw`^(?:\w+ (?:failed|error)[^"]{0,400})?\bRejected\(${QUOTED}`);
const SANDBOX_RESULT = /\bExecToolCallOutput \{ exit_code: (-?\d+)/;
const STREAM = new RegExp(String.raw`\b(stdout|stderr|aggregated_output): StreamOutput \{ text: ${QUOTED}`, 'g');
const SYSTEM_ERROR = new RegExp(String.raw`^execution error: \w+\(\w+ \{[^"]{0,80}${QUOTED}`);
/** Until late 2025 a command that failed in the sandbox was reported in a sentence. */
const SANDBOX_SENTENCE = /^failed in sandbox [^\n]{0,120}?exit code: (-?\d+), stdout: ([\s\S]*?), stderr: ([\s\S]*)/;
const RUST_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

const BY_USER = /^(?:(?:exec command|patch) )?rejected by user|^\w+ failed\b[^\n]{0,400}rejected by user/i;
/** Codex wraps this as it does a refusal, though nobody refused. */
const COULD_NOT_START = /^Failed to |\(os error \d+\)/;
const ABORTED = /^(?:Wall time: [\d.]+ seconds\n)?aborted(?: by user[^\n]*)?\s*$/;
const REFUSALS = [
  /^(?:exec command|patch) rejected/i,
  /^(?:Command|Tool call) blocked by \w+ hook/,
  /^This action was rejected/,
  /^`[\s\S]{1,20000}?` rejected: /,
  /^approval policy is [^\n]{0,80}reject/,
  /^user (?:rejected|cancell?ed|denied) MCP tool call/,
];
const ERRORS = [
  /^(?:\w+ ){1,3}failed\b/i,
  /^unsupported (?:custom tool )?call/i,
  /^(?:err(?:or)?: |failed (?:to|in) |unable to |execution error|tool call error|command timed out)/i,
];

/** Rust's debug text escapes a string once for each level that it is wrapped in. */
function unescaped(debug: string): string {
  return debug.replace(/\\(?:u\{([0-9a-f]{1,5})\}|([\s\S]))/g, (_, point, char) =>
    point ? String.fromCodePoint(Number.parseInt(point, 16)) : (RUST_ESCAPES[char] ?? char),
  );
}

function inside(pattern: RegExp, debug: string): string | undefined {
  const quoted = pattern.exec(debug)?.[1];
  return quoted === undefined ? undefined : unescaped(quoted);
}

/** The command did run, and its exit code and output are nowhere else. */
function sandboxResult(debug: string): OutputPart | undefined {
  const [, code, stdout, stderr] = SANDBOX_SENTENCE.exec(debug) ?? [];
  if (code) return { text: [stdout, stderr].filter(Boolean).join('\n'), exitCode: Number(code), status: 'failed' };
  const exit = SANDBOX_RESULT.exec(debug)?.[1];
  if (!exit) return undefined;
  const streams = new Map([...debug.matchAll(STREAM)].map(([, name, quoted = '']) => [name, unescaped(quoted)]));
  const text = streams.get('aggregated_output') || [streams.get('stdout'), streams.get('stderr')].join('');
  return { text, exitCode: Number(exit), status: 'failed' };
}

export function readFailure(words: string): OutputPart | undefined {
  // The status says all that these words do.
  if (ABORTED.test(words)) return { text: '', status: 'aborted' };
  if (BY_USER.test(words)) return { text: '', status: 'denied' };
  if (REFUSALS.some((wording) => wording.test(words))) return { text: words, status: 'denied' };
  if (!ERRORS.some((wording) => wording.test(words))) return undefined;
  const message = inside(PROCESS_ERROR, words) ?? inside(SYSTEM_ERROR, words) ?? words;
  const reason = inside(REJECTED, message);
  if (reason !== undefined)
    return { text: BY_USER.test(reason) ? '' : reason, status: COULD_NOT_START.test(reason) ? 'failed' : 'denied' };
  return sandboxResult(message) ?? { text: message, status: 'failed' };
}
