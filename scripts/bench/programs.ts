// The programs that are measured, as arguments to node.

import { fileURLToPath } from 'node:url';
import type { Workspace } from './workspace.js';

const nearby = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const probe = (name: string): string => nearby(`probes/${name}`);
export const threadreel = (...args: string[]): string[] => [nearby('../../dist/cli.js'), ...args];

export function exportPage(workspace: Workspace, thread: string, ...flags: string[]): string[] {
  return threadreel('export', thread, '-o', workspace.page, ...flags);
}
