// What a text's place in the thread says about the text.

import type { Hints } from '../detect/detector.js';
import { secretFieldsIn } from '../detect/secrets/browser.js';
import { asksForPassword } from '../detect/secrets/source.js';
import { isFromTerminal } from '../detect/text/shown-text.js';
import type { Place, Role } from '../model/walk.js';

const AS_COMMAND: Hints = { isCommand: true };
const TYPES_INTO_PAGE = /[._](?:type|fill|input|send_?keys|set_?value)(?:_[a-z]+)?$/i;

/** Undefined when the place adds nothing, so that the same text always gives the same findings. */
export function hintsFor(role: Role, { call, file, within }: Place<string>, lastOutput: string): Hints | undefined {
  const outer = call?.action === 'input' ? within?.outer?.holder : undefined;
  // What a process prints after some input comes from its command.
  const printer = outer && 'action' in outer ? outer : call;
  if (role === 'output' && call?.action === 'tool' && call.carries?.includes('contents'))
    return { command: `cat ${call.input}` };
  if (role === 'output') return { command: printer?.commands?.join('\n') ?? printer?.input };
  if (role === 'patch') return { file: file?.path };
  if (role !== 'command' || !call) return undefined;
  if (call.action === 'command') return AS_COMMAND;
  if (TYPES_INTO_PAGE.test(call.name)) return { secretFields: secretFieldsIn(lastOutput) };
  if (call.action !== 'input') return undefined;
  return asksForPassword(lastOutput) ? { answersPrompt: true } : AS_COMMAND;
}

/** A stored text gives the same findings wherever this is the same. */
export const circumstancesOf = (role: Role, hints: Hints | undefined): string =>
  `${isFromTerminal(role)}${hints ? JSON.stringify(hints) : ''}`;
