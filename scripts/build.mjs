// Builds dist/: the CLI, the library with its types, and the page's style and scripts.

import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildProgram } from './build-program.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

// The library's dependencies stay outside, where its users can update them.
await build({
  entryPoints: {
    cli: 'src/cli.ts',
    index: 'src/index.ts',
    worker: 'src/pipeline/worker.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});
await buildProgram();
await build({
  entryPoints: [
    { in: 'assets/player/main.ts', out: 'player' },
    { in: 'assets/site-index.ts', out: 'index' },
    { in: 'assets/styles/page.css', out: 'page' },
    { in: 'assets/styles/pull-request.css', out: 'pull-request' },
    { in: 'assets/styles/quote.css', out: 'quote' },
    { in: 'assets/editor/main.ts', out: 'editor' },
    { in: 'assets/editor/styles/editor.css', out: 'editor' },
  ],
  outdir: 'dist/assets',
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome123', 'firefox120', 'safari17.5'],
});
chmodSync('dist/cli.js', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});
