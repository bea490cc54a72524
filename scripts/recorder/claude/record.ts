// Records one Claude Code home by running a real release against a scripted model.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runCommand, UsageError } from '../command.js';
import { install, resolveRelease } from '../install.js';
import { furnishNamespaces, isIsolated, rerunIsolated } from '../isolation.js';
import { assertReplaceable } from '../output/save.js';
import { createWorld, resetRepo } from '../world/create.js';
import { MODEL_PORT, RELEASES_MOUNT, REPO, USER_ENV } from '../world/places.js';
import { serveModel } from './model.js';
import { save, truthOf } from './save.js';
import { SCENARIOS, type Turn } from './scenarios.js';

const PACKAGE = '@anthropic-ai/claude-code';
const FIXTURES = fileURLToPath(new URL('../../../fixtures/claude', import.meta.url));
const TURN_MS = 60_000;

const ENV = {
  ...USER_ENV,
  ANTHROPIC_BASE_URL: `http://127.0.0.1:${MODEL_PORT}`,
  ANTHROPIC_API_KEY: 'made-up-key',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
};

/** Nobody is there to approve anything else, so it is denied. */
const PERMISSIONS = [
  ...['--permission-mode', 'default'],
  ...['--tools', 'Read,Grep,Edit,Write,Bash,Agent'],
  ...['--allowedTools', 'Read,Grep,Edit,Write,Agent,Bash(node:*),Bash(grep:*)'],
];

const folderOf = (release: string): string => `claude-${release}`;
const withChildren = (turn: Turn): Turn[] => [
  turn,
  ...turn.steps.flatMap(({ uses = [] }) => uses.flatMap(({ child }) => (child ? withChildren(child) : []))),
];

/** Returns the id of the thread. */
async function ask(release: string, { prompt, steps }: Turn, flags: string[]): Promise<string> {
  const program = `${RELEASES_MOUNT}/${folderOf(release)}/node_modules/${PACKAGE}-linux-${process.arch}/claude`;
  const child = spawn(program, ['-p', prompt, '--output-format', 'json', ...flags, ...PERMISSIONS], {
    cwd: REPO,
    env: ENV,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: TURN_MS,
  });
  const [printed] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const { session_id: id, result } = JSON.parse(printed || '{}');
  const last = steps.at(-1);
  if (!id || !String(result).includes(last?.error ?? last?.text ?? ''))
    throw new Error(`Claude Code ${release} left the script at "${prompt}": ${result ?? 'no result'}`);
  return id;
}

await runCommand('npm run record:claude -- RELEASE [OUT]', async () => {
  const [wanted, out, ...extra] = parseArgs({ allowPositionals: true }).positionals;
  if (!wanted || extra.length) throw new UsageError('Name one release, and at most one folder.');
  const release = resolveRelease(wanted, PACKAGE);
  const outDir = path.resolve(out ?? path.join(FIXTURES, release));
  assertReplaceable(outDir);
  if (!isIsolated()) {
    install(release, PACKAGE, folderOf(release));
    return rerunIsolated([release, outDir]);
  }

  furnishNamespaces();
  createWorld();
  await serveModel(SCENARIOS.flatMap(({ turns }) => turns.flatMap(withChildren)));
  const ids = new Map<string | undefined, string>();
  const threads: object[] = [];
  for (const { name, turns, forks } of SCENARIOS) {
    const source = ids.get(forks);
    for (const turn of turns) {
      const own = ids.get(name);
      const flags = own ? ['--resume', own] : source ? ['--resume', source, '--fork-session'] : [];
      ids.set(name, await ask(release, turn, flags));
    }
    threads.push({ id: ids.get(name), scenario: name, forked_from_id: source ?? null, ...truthOf(turns) });
    resetRepo();
  }
  save(outDir, { release, threads });
  console.error(`Recorded ${threads.length} threads in ${outDir}`);
  return 0;
});
