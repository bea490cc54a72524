// Lets one run at a time work in a folder. A run that was killed holds nobody back.

import { statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { codeOf, ThreadreelError } from './errors.js';
import { readPrivate } from './private-file.js';
import { removeFile } from './remove.js';

const RETRY_MS = 100;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** False while another run holds it. */
function take(file: string, own: string): boolean {
  try {
    writeFileSync(file, own, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const [, pid, host] = /^(\d+) (\d+)\n$/.exec(readPrivate(file) ?? '') ?? [];
  if (host && !own.endsWith(` ${host}\n`))
    throw new ThreadreelError(
      `${file} says that a run on another machine is at work here. If none is, delete that file.`,
    );
  // A lock that was just made is not whole yet.
  const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  if (pid ? !isAlive(Number(pid)) : age > 20 * RETRY_MS) removeFile(file);
  return false;
}

/** `onWait` is called once, if another run has to end first. */
export async function withLock(file: string, onWait: () => void, work: () => Promise<void>): Promise<void> {
  // The file may be published by mistake, so it does not name the machine.
  const own = `${process.pid} ${crc32(hostname())}\n`;
  for (let attempt = 0; !take(file, own); attempt++) {
    if (attempt === 1) onWait();
    await setTimeout(RETRY_MS);
  }
  try {
    await work();
  } finally {
    removeFile(file);
  }
}
