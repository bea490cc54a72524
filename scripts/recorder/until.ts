import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 40;

/** The first truthy value that `probe` gives. */
export async function until<T>(what: string, probe: () => T, timeoutMs = 45_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(POLL_MS)) {
    const value = probe();
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`);
}
