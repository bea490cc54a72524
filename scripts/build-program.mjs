// Bundles the command line with the packages that it imports, as one script.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** These need files of their own beside their code. */
const LEFT_OUTSIDE = ['open', 'tinypool'];
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))];
}

export async function buildProgram() {
  const { metafile } = await build({
    entryPoints: ['src/commands/program.ts'],
    outfile: 'dist/program.cjs',
    bundle: true,
    external: LEFT_OUTSIDE,
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    legalComments: 'none',
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    metafile: true,
  });
  const folders = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(PACKAGE_FOLDER) ?? []));
  const notices = [...folders].sort().flatMap(noticeOf);
  writeFileSync('dist/program.licences.txt', ['program.cjs holds code of these packages.', ...notices].join('\n\n'));
}
