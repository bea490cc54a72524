import { readdirSync } from 'node:fs';
import path from 'node:path';
import { configFolder } from '../common/config.js';
import { isWithin, realPath } from '../common/paths.js';
import { Writer } from '../common/writer.js';
import type { Library } from '../library/library.js';
import type { RedactOptions } from '../policy/rules/load.js';
import { PROJECT_FILE, userRuleFile } from '../policy/rules/load.js';

/** It writes neither into an agent's stores nor over an input, such as a rule file or saved edits. */
export function writerFor(library: Library, { rules = [] }: RedactOptions): Writer {
  const isRuleFile = (file: string): boolean =>
    [...rules, userRuleFile(), PROJECT_FILE].some((each) => realPath(each) === file) ||
    path.basename(file) === PROJECT_FILE;
  return new Writer((file) => {
    if (isWithin(file, configFolder())) return 'is in the folder of your rules and saved edits';
    return isRuleFile(file) ? 'is an input' : library.guards(file);
  });
}

/** A default name holds the title, so a new mask changes it. These are the same thread's files under other names. */
export function earlierExports(file: string): string[] {
  const [ending] = /-[0-9a-f]{8}\.[\w.]+$/.exec(file) ?? [];
  const folder = path.dirname(file);
  const names = ending
    ? readdirSync(folder).filter((name) => name.endsWith(ending) && name !== path.basename(file))
    : [];
  return names.map((name) => path.join(folder, name));
}

/** False when the reader left before the end. */
export async function writeToStdout(pieces: string[]): Promise<boolean> {
  for (const piece of pieces) if (await new Promise((resolve) => process.stdout.write(piece, resolve))) return false;
  return true;
}
