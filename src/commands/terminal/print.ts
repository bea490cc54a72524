// All that reaches the terminal passes here, where a thread's text loses its power over it.

import { styleText } from 'node:util';
import { withControlsEscaped } from '../../common/wording.js';

type Style = Parameters<typeof styleText>[0];

const ESCAPE_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?/g;
const CONTROL = /[\0-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const CLEAR_LINE = '\r\x1b[K';
const PROGRESS_EVERY_MS = 100;
/** Work that ends sooner than this shows no progress. */
const PROGRESS_AFTER_MS = 600;

export const printable = (text: string): string => text.replace(ESCAPE_SEQUENCE, '').replace(CONTROL, ' ');

/** `hasColors` follows the terminal, `NO_COLOR` and `FORCE_COLOR`. */
export function styled(stream: NodeJS.WriteStream, style: Style, text: string): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text;
}

let progressShown = false;
let progressDue = PROGRESS_AFTER_MS;

export function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

/** Cheap to call often. It writes at once, because the work that it reports leaves no room for timers. */
export function progress(line: () => string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || performance.now() < progressDue) return;
  progressDue = performance.now() + PROGRESS_EVERY_MS;
  progressShown = true;
  process.stderr.write(CLEAR_LINE + printable(line()).slice(0, (process.stderr.columns || 80) - 1));
}

/** A result, on standard output. */
export function print(line: string): void {
  clearProgress();
  process.stdout.write(`${line}\n`);
}

export const printJson = (value: unknown): void => print(withControlsEscaped(JSON.stringify(value, null, 2)));

/** A summary, on standard error. */
export function tell(message: string, style?: Style): void {
  clearProgress();
  process.stderr.write(`${style ? styled(process.stderr, style, printable(message)) : printable(message)}\n`);
}

function announce(label: string, style: Style, message: string): void {
  clearProgress();
  process.stderr.write(`${styled(process.stderr, style, label)} ${printable(message)}\n`);
}

export const warn = (message: string): void => announce('warning:', 'yellow', message);

export function fail(message: string, exitCode = 1): void {
  announce('error:', 'red', message);
  process.exitCode = exitCode;
}
