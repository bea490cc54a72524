import { expect, test } from 'vitest';
import { DEMO, expectRefusal, ok, run } from '../support/cli.js';

test('several threads do not make a folder named pr.html', () => {
  const result = run(['--all', '--codex-home', DEMO, '-o', 'pr.html']);
  expectRefusal(result, 2, /"threadreel pr".*"threadreel site"/);
});

test('a receipt is short, counts unresolved failures, and leads with what needs a decision', () => {
  const lines = ok(['1e01dd26', '--codex-home', DEMO]).stderr.trim().split('\n');
  expect(lines.length).toBeLessThanOrEqual(4);
  expect(lines[0]).toContain('1 unresolved failure');
  expect(lines[1]).toContain('may be private');
});
