// Runs a TypeScript file, which Node 20 cannot do by itself: node scripts/run.mjs FILE [ARGS]

import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [file, ...args] = process.argv.slice(2);
if (!file) {
  console.error('usage: node scripts/run.mjs FILE [ARGS]');
  process.exit(2);
}

// Inside node_modules, so that the bundle finds the project's packages.
const cache = fileURLToPath(new URL('../node_modules/.cache/threadreel/', import.meta.url));
const entry = path.resolve(file);
const digest = createHash('sha256').update(entry).digest('hex').slice(0, 8);
const bundle = path.join(cache, `${path.parse(entry).name}-${digest}.mjs`);

/** Lets a module find the files beside its source, wherever the bundle lies. */
const keepSourceUrls = {
  name: 'keep-source-urls',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path: source }) => ({
      loader: 'ts',
      contents: readFileSync(source, 'utf8').replaceAll('import.meta.url', () =>
        JSON.stringify(pathToFileURL(source).href),
      ),
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: [entry],
  outfile: bundle,
  write: false,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: 'inline',
  plugins: [keepSourceUrls],
}).catch(() => process.exit(1)); // esbuild has printed the errors.

// Renamed into place, so that a run beside this one never loads half a file.
const draft = `${bundle}.${randomUUID()}`;
mkdirSync(cache, { recursive: true });
writeFileSync(draft, outputFiles[0].contents);
renameSync(draft, bundle);

process.argv = [process.execPath, entry, ...args];
process.setSourceMapsEnabled(true);
await import(pathToFileURL(bundle).href);
