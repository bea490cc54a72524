// Where the fictional user keeps her things, and the environment she works in.

import path from 'node:path';
import { listFiles } from '../files.js';

export const HOME = '/home/mira';
export const CODEX_HOME = `${HOME}/.codex`;
export const SQLITE_HOME = `${HOME}/.local/state/codex`;
export const RELEASES_MOUNT = `${HOME}/.local/share/codex-releases`;
export const MCP_SERVER = `${HOME}/.local/bin/mcp-inventory.mjs`;
export const SCREENSHOT = `${HOME}/Pictures/checkout.png`;
export const REPO = `${HOME}/work/acme-shop`;
export const BRANCH = 'fix/coupon-rounding';
export const TIMEZONE = 'Asia/Tokyo';
export const MODEL_PORT = 8099;

/** The folders of a recording, each with the place that it is copied from. */
export const STORE_FOLDERS = { home: CODEX_HOME, 'sqlite-home': SQLITE_HOME };

/** Nothing is inherited, so no key or setting of the maintainer's reaches Codex. */
export const USER_ENV = {
  HOME,
  USER: 'mira',
  LOGNAME: 'mira',
  SHELL: '/bin/bash',
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
};

/** The archived ones, then the rest, oldest first. */
export function rollouts(): string[] {
  return ['sessions', 'archived_sessions']
    .flatMap((folder) => listFiles(`${CODEX_HOME}/${folder}`))
    .filter((file) => /\.jsonl(\.zst)?$/.test(file))
    .sort();
}
