// One spelling for each of the ways to start the same work, so that a pass can be matched with a failure.

import type { Invocation } from './shell/invocation.js';
import { folderAfter, optionValue, textsOf } from './shell/invocation.js';

/** These change how much is printed, or when it stops, and not what is run. */
const IDLE_OPTION = new RegExp(
  '^(?:--|-q+|-v+|-s|-x|-r[a-zA-Z]|--(?:quiet|silent|verbose|no-colou?r|no-header|disable-warnings|' +
    'run|runInBand|exitfirst|nocapture)|--(?:colou?r|tb|reporter|test-reporter|maxfail|durations|' +
    'loglevel|pretty|capture)(?:=.*)?)$',
);
const FOLDER_OPTION = /^(?:--prefix|--cwd|--dir|-C)$/;
/** Its value stays with it when the words are sorted. */
const VALUED_OPTION = /((?:^|\0)-[kmtg])\0(?!-)/g;
const VARIABLES = /^(?:\w+=\S*\s+)+/;
/** These say where tools are and how they print, and not what is checked. */
const IDLE_VARIABLE =
  /^(?:\w*(?:PATH|CACHE|DIR|HOME|COLOR|OPTIONS|PROXY|BYTECODE|BUFFERED|ENCODING|UTF8)\w*|CI|TE?MP|DEBUG|LANG|LC_ALL)=/i;
const PACKAGER = /^(?:npm|pnpm|yarn|bun)$/;

const plainWord = (word: string): string => word.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)\/$/g, '');

function checkWords({ program, args }: Invocation): string[] {
  const words = textsOf(args)
    .filter(
      (word, at, all) => !IDLE_OPTION.test(word) && !FOLDER_OPTION.test(word) && !FOLDER_OPTION.test(all[at - 1] ?? ''),
    )
    .map(plainWord);
  const [first = '', ...rest] = /^run(?:-script)?$/.test(words[0] ?? '') ? words.slice(1) : words;
  return PACKAGER.test(program)
    ? ['npm', first === 't' ? 'test' : first, ...rest]
    : [program, ...[first, ...rest].join('\0').replace(VALUED_OPTION, '$1 ').split('\0').sort()];
}

/** `inFolder` names a folder, given from where the line began. */
export function spellingOf(invocation: Invocation, isCheck: boolean, inFolder: (folder: string) => string): string {
  const { program, args, stdin } = invocation;
  const moved = isCheck ? optionValue(invocation, FOLDER_OPTION) : undefined;
  const folder = moved ? folderAfter(invocation.folder, moved) : invocation.folder;
  const variables = VARIABLES.exec(invocation.source)?.[0].trim().split(/\s+/) ?? [];
  const words = isCheck
    ? [...variables.filter((each) => !IDLE_VARIABLE.test(each)).sort(), ...checkWords(invocation)]
    : [program, ...textsOf(args).map(plainWord), stdin?.text ?? ''];
  return [folder === undefined ? '?' : inFolder(folder), ...words].join('\0');
}
