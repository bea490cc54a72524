import { realPath } from '../common/paths.js';
import { Writer } from '../common/writer.js';
import type { Library } from '../library/library.js';
import type { RedactOptions } from '../policy/rules/load.js';

/** It writes neither into an agent's stores nor over an input. */
export function writerFor(library: Library, { rules = [] }: RedactOptions): Writer {
  return new Writer((file) => (rules.some((each) => realPath(each) === file) ? 'is an input' : library.guards(file)));
}
