// Creates the repository of the demo's shop, and writes the page of its branch: node scripts/demo-pr.mjs [FOLDER]

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const inProject = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const output = path.resolve(process.argv[2] ?? inProject('replays'));
const shop = path.join(output, 'acme-shop');

// In a hook or a rebase, git's variables would lead every command to the repository around this one.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!EXEC_PATH)/.test(name)));
const git = (args, input) => execFileSync('git', args, { cwd: shop, env, input, stdio: 'pipe' });

// One that is there already may hold a reader's own trials.
if (!existsSync(path.join(shop, '.git/index'))) {
  mkdirSync(shop, { recursive: true });
  try {
    git(['init', '--initial-branch=main']);
  } catch (error) {
    console.error(
      error.code === 'ENOENT' ? 'This demo needs git. Install it from https://git-scm.com.' : error.message,
    );
    process.exit(1);
  }
  git(['fast-import', '--quiet'], readFileSync(inProject('examples/demo-repository.txt')));
  // The threads ran in another folder, and belong to this one through their remote.
  git(['config', 'remote.origin.url', 'https://git.acme.example/shop/acme-shop.git']);
  git(['checkout', 'gift-cards']);
}

const args = ['pr', '--agent', 'codex', '--codex-home', inProject('examples/demo-home'), '-o', output];
const { status } = spawnSync(process.execPath, [inProject('dist/cli.js'), ...args], {
  cwd: shop,
  env,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
