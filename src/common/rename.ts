import stubborn from 'stubborn-fs';

/** On Windows, a virus scanner or an indexer holds a new file for a moment, and a rename then fails. */
const PATIENCE_MS = 3000;

export function renameFile(from: string, to: string): void {
  stubborn.retry.renameSync({ timeout: PATIENCE_MS })(from, to);
}
