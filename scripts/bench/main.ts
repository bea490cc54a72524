// Runs the groups. The table goes to standard output, and progress to standard error.

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { editor } from './groups/editor.js';
import { git } from './groups/git.js';
import { growth } from './groups/growth.js';
import { home } from './groups/home.js';
import { large } from './groups/large.js';
import { page } from './groups/page.js';
import { peer } from './groups/peer.js';
import { type Rows, TABLE_HEAD, tableLine } from './table.js';
import { Workspace } from './workspace.js';

/** To add a group, write a file in groups/ and name it here. */
const GROUPS: Record<string, (workspace: Workspace) => Rows> = { large, peer, growth, home, git, page, editor };

const USAGE = `usage: npm run bench -- [--only GROUP,GROUP] [--scale FACTOR] [--keep DIR]
  --only   any of: ${Object.keys(GROUPS).join(', ')}
  --scale  multiplies the sizes of the inputs, such as 0.02 for a quick trial
  --keep   keeps the inputs in DIR, and reuses those that are there`;

function readOptions(): { only: string[]; scale: number; keep?: string } {
  try {
    const text = { type: 'string' } as const;
    const { values } = parseArgs({ options: { only: text, scale: text, keep: text } });
    const only = values.only?.split(',') ?? Object.keys(GROUPS);
    const scale = Number(values.scale ?? 1);
    const unknown = only.find((name) => !Object.hasOwn(GROUPS, name));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not a group.`);
    if (!Number.isFinite(scale) || scale <= 0) throw new Error('--scale must be a positive number.');
    return { only, scale, keep: values.keep };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'threadreel-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  // Without a handler, a signal ends the process with no exit event.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));
  return folder;
}

const { only, scale, keep } = readOptions();
const workspace = new Workspace(keep ? path.resolve(keep) : temporaryFolder(), scale);
const lines = [TABLE_HEAD];

for (const [name, group] of Object.entries(GROUPS)) {
  if (!only.includes(name)) continue;
  console.error(name);
  try {
    for await (const row of group(workspace)) lines.push(tableLine(row));
  } catch (error) {
    // One crash must not cost the figures of the other groups.
    console.error((error as Error).message);
    lines.push(tableLine({ work: `Group \`${name}\``, measured: '**failed**', beside: '', ratio: '' }));
    process.exitCode = 1;
  }
}

console.log(`${lines.join('\n')}\n`);
console.log(`Node ${process.version}, ${process.platform}, ${cpus()[0]?.model}, ${availableParallelism()} cores.`);
