// Runs Windows' Node under Wine, on a drive C: of its own.

import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import path from 'node:path';
import { read, scratch, write } from './cli.js';

export const PROFILE = 'C:\\users\\Zoë Müller 山田';
export const TEMP = `${PROFILE}\\AppData\\Local\\Temp`;
export const APPDATA = `${PROFILE}\\AppData\\Roaming`;

export interface Started {
  child: ChildProcess;
  stdout(): string;
  ended: Promise<{ status: number | null; stdout: string; stderr: string }>;
}

export class Wine {
  private readonly prefix = scratch();
  /** Nothing else is passed on, so no variable leads to a folder of Linux. */
  private readonly env = {
    PATH: process.env.PATH,
    HOME: this.prefix,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: this.prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree=;mshtml=;winemenubuilder.exe=',
  };

  constructor(private readonly node: string) {}

  boot(): void {
    const run = (program: string, ...args: string[]) => execFileSync(program, args, { env: this.env, stdio: 'ignore' });
    // Without a server that stays, each command would start Wine's services again.
    run('wineserver', '--persistent=60');
    run('wine', 'wineboot', '--init');
    run('wine', 'winecfg', '-v', 'win10');
    for (const folder of [TEMP, APPDATA]) mkdirSync(this.local(folder), { recursive: true });
    // Wine takes these from its registry, whatever it inherits.
    for (const [key, values] of Object.entries({
      Environment: { TEMP, TMP: TEMP },
      'Volatile Environment': { USERPROFILE: PROFILE, APPDATA },
    }))
      for (const [name, value] of Object.entries(values))
        run('wine', 'reg', 'add', `HKCU\\${key}`, '/v', name, '/d', value, '/f');
  }

  /** Ends the programs of this drive, and no others, and removes it. */
  stop(): void {
    for (const flag of ['--kill', '--wait']) spawnSync('wineserver', [flag], { env: this.env });
    // It is large, and the runner has little time for its own clearing up.
    rmSync(this.prefix, { recursive: true });
  }

  /** Where Linux has a path of drive C:. */
  local(file: string): string {
    return path.join(this.prefix, 'drive_c', ...file.split('\\').slice(1));
  }

  /** Under Wine, Node's standard streams must be files. */
  start(args: string[]): Started {
    const folder = scratch();
    const stdio = ['in', 'out', 'err'].map((name) => openSync(write(path.join(folder, name), ''), 'r+'));
    const child = spawn('wine', [this.node, ...args], { cwd: this.local(PROFILE), env: this.env, stdio });
    for (const descriptor of stdio) closeSync(descriptor);
    const stdout = (): string => read(folder, 'out');
    const ended = once(child, 'exit').then(([status]) => ({ status, stdout: stdout(), stderr: read(folder, 'err') }));
    return { child, stdout, ended };
  }
}
