// Ends a shell and all that it started. A process group would be simpler, but Node makes one only
// by leaving the terminal, and a command such as ssh needs the terminal to ask for a password.

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process as `pid state parent`. Small Linux systems have no `ps`. */
function processLines(): string[] {
  if (process.platform !== 'linux')
    return spawnSync('ps', ['-A', '-o', 'pid=,state=,ppid='], { encoding: 'utf8' }).stdout?.split('\n') ?? [];
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/\(.*\)/s, '');
      } catch {
        return [];
      }
    });
}

/** The parent of each running process. A zombie has ended. */
function parents(): Map<number, number> {
  const rows = processLines().map((line) => line.trim().split(/\s+/));
  return new Map(
    rows.filter(([, state]) => state?.[0] !== 'Z').map(([pid, , parent]) => [Number(pid), Number(parent)]),
  );
}

export class ProcessTree {
  private readonly members: Set<number>;

  constructor(root: number) {
    this.members = new Set([root]);
  }

  /** Remembers each member, since one whose parent has ended can no longer be traced. */
  running(): number[] {
    const parentOf = parents();
    for (const member of this.members) {
      if (!parentOf.has(member)) this.members.delete(member);
      else for (const [pid, parent] of parentOf) if (parent === member) this.members.add(pid);
    }
    return [...this.members];
  }

  signal(signal: NodeJS.Signals): void {
    for (const pid of this.running()) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has just ended, or runs as another user.
      }
    }
  }
}
