import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadPullRequest } from '../../dist/index.js';
import { DEMO, ROOT, read, scratch } from '../support/cli.js';

const node = (args, cwd?) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

test('the demo makes a working shop and the page of its branch, also a second time', async () => {
  const folder = scratch();
  const demo = () => node([path.join(ROOT, 'scripts/demo-pr.mjs'), folder]);
  const page = demo();
  expect(read(page)).toContain('Let customers pay with a gift card');
  expect(demo()).toBe(page);

  const repository = path.join(folder, 'acme-shop');
  expect(node(['scripts/test.js'], repository)).toContain('8 passed, 0 failed');
  const { range, files, requests } = await loadPullRequest({ repository, codexHome: DEMO });
  expect(range).toBe('main...gift-cards');
  expect(requests.map(({ turn }) => turn)).toEqual([1, 2, 4, 7]);
  const typed = files.filter(({ added, credited }) => credited < added).map((file) => file.path);
  expect(typed).toEqual(['docs/gift-cards.md', 'src/refunds.js']);
});
