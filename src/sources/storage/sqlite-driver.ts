// No one release of better-sqlite3 runs on every supported Node, so package.json has two, both optional.

import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

interface Release {
  name: string;
  /** On any other Node its binary can kill the process, which no `catch` would see. */
  isSafe: boolean;
}

const RELEASES: Release[] = [
  // 13 holds its binaries, so it needs no install script. They use Node-API 10, which came with Node 22.14.
  { name: 'better-sqlite3-napi', isSafe: Number(process.versions.napi) >= 10 },
  // 12.9.0 is the last whose script can download a binary for Node 20. On 24 it may abort (nodejs/node#65446).
  { name: 'better-sqlite3', isSafe: Number.parseInt(process.versions.node, 10) < 24 },
];

export class MissingDriver extends Error {
  override message =
    `The databases were not read, because no SQLite driver loads on Node ${process.versions.node} here. ` +
    'Names and threads that only they hold are missing. Install threadreel again with Node 22.14 or later, ' +
    'or with Node 20 or 22 and install scripts allowed.';
}

export function loadDriver(): typeof Sqlite {
  for (const { name } of RELEASES.filter(({ isSafe }) => isSafe)) {
    try {
      const Database: typeof Sqlite = createRequire(import.meta.url)(name);
      // The binary loads with the first connection.
      new Database(':memory:').close();
      return Database;
    } catch {
      // The reason is a list of install paths, which helps nobody and must not reach a replay.
    }
  }
  throw new MissingDriver();
}
