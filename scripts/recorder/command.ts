// How the commands that drive Codex end.

export class UsageError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const isBadOption = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');

/** Exits with the status that `main` returns, without waiting for the mock or for Codex. */
export async function runCommand(usage: string, main: () => Promise<number>): Promise<never> {
  try {
    process.exit(await main());
  } catch (error) {
    console.error(process.env.RECORD_DEBUG ? error : messageOf(error));
    if (!(error instanceof UsageError || isBadOption(error))) process.exit(1);
    console.error(`usage: ${usage}`);
    process.exit(2);
  }
}
