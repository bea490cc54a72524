// How a call ended, and what it printed. `is_error` is not always a failure.

import type { Call, CallStatus } from '../../model/thread.js';
import type { Result } from './entry.js';

export interface Outcome extends Pick<Call<string>, 'status' | 'exitCode' | 'output'> {
  /** What the person typed as they refused it. */
  words?: string;
}

const ERRORS: [opening: RegExp, status: CallStatus][] = [
  [
    new RegExp(
      `^The user doesn't want to (?:proceed|take this action)|` +
        String.raw`^Permission (?:to use|for this \w+ was denied)|^Blocked:|^Claude requested permissions`,
    ),
    'denied',
  ],
  [/^(?:Sibling tool call errored|Cancelled: parallel tool call|\[Request interrupted|Interrupted by user)/, 'aborted'],
];
const WORDS_OF_DENIAL = new RegExp(
  '(?:To tell you how to proceed, )?(?:the user said|' +
    String.raw`The user provided the following reason for the rejection):\s*([\s\S]*?)` +
    String.raw`(?:\s*Note: The user's next message[\s\S]*)?$`,
  'i',
);
/** A run of blanks is tried only from its start, or a long one takes minutes. */
const REMINDER = /(?:(?<!\s)\s+)?(?<=^|\n)<system-reminder>[\s\S]*?<\/system-reminder>\s*/g;
/** They would split a secret of several lines. */
const LINE_NUMBERS = /^ *\d+[→\t]/gm;
const SPILLED = /^<persisted-output>[\s\S]{0,300}?saved to: (?:.*[\\/])?([\w.-]+)/;

/** `spilled` gives an output that was too long for the transcript, by its file's name. */
export function outcomeOf(
  use: Pick<Call<string>, 'action' | 'carries'>,
  result: Result,
  spilled: (name: string) => string | undefined,
): Outcome {
  const { action, carries } = use;
  const { detail, isError } = result;
  const stored = result.text
    .replace(REMINDER, '\n')
    .replace(/<\/?tool_use_error>/g, '')
    .replace(/^\n/, '');
  const whole = spilled(SPILLED.exec(stored)?.[1] ?? '') ?? stored.replace(/<\/?persisted-output>\n?/g, '');
  if (isError) {
    const status = ERRORS.find(([opening]) => opening.test(whole))?.[1] ?? (detail.denial ? 'denied' : 'failed');
    const [denial = '', words] = (status === 'denied' && WORDS_OF_DENIAL.exec(whole)) || [];
    const [heading = '', code] = (action === 'command' && /^(?:Error: )?Exit code (-?\d+)\n?/.exec(whole)) || [];
    const output = whole.slice(heading.length, whole.length - denial.length);
    const isInterrupted = output.startsWith('[Request interrupted');
    return { status: isInterrupted ? 'aborted' : status, exitCode: code ? Number(code) : undefined, output, words };
  }
  if (detail.interrupted) return { status: 'aborted', output: whole };
  if (detail.status === 'async_launched' || whole.startsWith('Async agent launched')) return { status: 'running' };
  if (action === 'command') {
    if (detail.backgroundTaskId || /^Command (?:running in|was manually) background/.test(whole))
      return { status: 'running' };
    return { status: 'ok', exitCode: detail.returnCodeInterpretation ? undefined : 0, output: whole };
  }
  // These results only repeat the call.
  if (action === 'patch' || action === 'plan' || action === 'question') return { status: 'ok' };
  return { status: 'ok', output: carries?.includes('contents') ? whole.replace(LINE_NUMBERS, '') : whole };
}
