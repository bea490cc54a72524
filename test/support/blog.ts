// Builds a copy of the example blog.

import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { findHugo } from '../../scripts/hugo.js';
import { DEMO, ok, ROOT, scratch, write } from './cli.js';
import { REAL_ENV } from './install.js';

export const BLOG = path.join(ROOT, 'examples/blog');
const ELEVENTY = path.join(ROOT, 'node_modules/@11ty/eleventy/cmd.cjs');

/** `skip` is the test's own. */
function commandOf(generator, skip) {
  if (generator === 'Eleventy') return [process.execPath, ELEVENTY];
  const hugo = findHugo(REAL_ENV);
  const advice = 'Hugo was not found. Set HUGO_PATH, or install micromamba.';
  if (!hugo && process.env.REQUIRE_HUGO) throw new Error(advice);
  // Hugo's guides to hosting all minify.
  return hugo ? [hugo, '--minify'] : skip(advice);
}

/** `posts` maps a name to more Markdown. Returns what gives a post's page for its name. */
export function builtBlog(generator, skip, posts = {}) {
  const [program, ...args] = commandOf(generator, skip);
  const cwd = scratch();
  cpSync(BLOG, cwd, { recursive: true, filter: (file) => !['public', 'replays'].includes(path.basename(file)) });
  for (const [name, text] of Object.entries(posts))
    write(path.join(cwd, 'content', `${name}.md`), `---\ntitle: A post\n---\n\n${text}`);
  ok(['site', '1e01dd26', '--codex-home', DEMO, '-o', path.join(cwd, 'static/replays')]);
  execFileSync(program, args, { cwd, stdio: 'pipe' });
  return (name) => path.join(cwd, 'public', name, 'index.html');
}
