// Furnishes the user's home: her repository, a screenshot and an MCP server.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { write } from '../files.js';
import { BRANCH, HOME, MCP_SERVER, REPO, SCREENSHOT, USER_ENV } from './places.js';
import { checkoutPng } from './screenshot.js';
import { SHOP_FILES } from './shop.js';

function git(...args: string[]): void {
  execFileSync('git', args, { cwd: REPO, env: USER_ENV, stdio: 'pipe' });
}

export function createWorld(): void {
  const mcpSource = fileURLToPath(new URL('mcp-inventory.ts', import.meta.url));
  buildSync({ entryPoints: [mcpSource], outfile: MCP_SERVER, platform: 'node', format: 'esm' });
  write(`${HOME}/.gitconfig`, '[user]\n\tname = Mira Okafor\n\temail = mira@acme.example\n');
  write(SCREENSHOT, checkoutPng());
  write(`${REPO}/docs/checkout.png`, checkoutPng());
  for (const [name, content] of Object.entries(SHOP_FILES)) write(`${REPO}/${name}`, content);
  git('init', '-b', 'main');
  git('remote', 'add', 'origin', 'https://git.acme.example/shop/acme-shop.git');
  git('add', '.');
  git('commit', '-m', 'Add cart totals and coupons');
  git('checkout', '-b', BRANCH);
}

export function resetRepo(): void {
  git('reset', '--hard');
  git('clean', '-fd');
}
