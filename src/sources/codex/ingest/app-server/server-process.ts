// The life of the user's app-server command: started in their shell, and never left behind.

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { ProcessTree } from './process-tree.js';

const GRACE_MS = 1000;
const POLL_MS = 20;
const IS_WINDOWS = process.platform === 'win32';
/** Ctrl-C reaches the shell too. With a trap it waits for its children, so they can still be traced through it. */
const OUTLAST_CHILDREN = IS_WINDOWS ? '' : 'trap exit INT TERM HUP; ';

export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  private tree?: ProcessTree;
  private readonly kill = (): void => this.signal('SIGKILL');

  constructor(command: string) {
    this.child = spawn(OUTLAST_CHILDREN + command, { shell: true, windowsHide: true });
    // A write to a child that has gone fails, and its exit explains why.
    this.child.stdin.on('error', () => {});
    process.once('exit', this.kill);
  }

  /** The end of its input asks a server to leave. One that stays is told to, and then made to. */
  async end(): Promise<void> {
    // Traces the tree while it is whole.
    this.isRunning();
    this.child.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) if (!(await this.hasLeft())) this.signal(signal);
    await this.hasLeft();
    this.child.stdout.destroy();
    this.child.stderr.destroy();
    this.child.unref();
    process.off('exit', this.kill);
  }

  private async hasLeft(): Promise<boolean> {
    for (const deadline = Date.now() + GRACE_MS; this.isRunning(); await setTimeout(POLL_MS))
      if (Date.now() > deadline) return false;
    return true;
  }

  /** Undefined once it has ended, since its number may then go to another process. */
  private get shell(): number | undefined {
    const { pid, exitCode, signalCode } = this.child;
    return exitCode === null && signalCode === null ? pid : undefined;
  }

  private traced(): ProcessTree | undefined {
    if (this.shell && !IS_WINDOWS) this.tree ??= new ProcessTree(this.shell);
    return this.tree;
  }

  private isRunning(): boolean {
    return Boolean(this.traced()?.running().length || this.shell);
  }

  private signal(signal: NodeJS.Signals): void {
    if (IS_WINDOWS && this.shell)
      spawnSync('taskkill', ['/pid', String(this.shell), '/t', '/f'], { windowsHide: true });
    else this.traced()?.signal(signal);
  }
}
