// Ordinary source code and its docs, from node_modules. The lockfile decides the sample.

import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Printed } from './output-thread.js';

const SOURCE_NAME = /(?<!\.min)\.(?:js|ts|md)$/;
/** Caches and links to programs, which differ between installs. */
const HIDDEN = /(?:^|\/)\./;
/** So that a few bundles do not fill the sample. */
const LARGEST_FILE = 150_000;
const MINIFIED_LINE = /^.{2000}/m;

export function codeSample(modules: string, size: number): Printed[] {
  // In order of a hash, so that the sample spreads over all packages.
  const names = readdirSync(modules, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => SOURCE_NAME.test(name) && !HIDDEN.test(name))
    .map((name) => ({ name, rank: createHash('sha256').update(name).digest().readUIntBE(0, 6) }))
    .sort((a, b) => a.rank - b.rank);
  const sample: Printed[] = [];
  let total = 0;
  for (const { name } of names) {
    const file = path.join(modules, name);
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size > LARGEST_FILE) continue;
    const output = readFileSync(file, 'utf8');
    if (MINIFIED_LINE.test(output)) continue;
    sample.push({ command: `cat ${name}`, output });
    total += stats.size;
    if (total >= size) break;
  }
  return sample;
}
