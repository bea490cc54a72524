import { expect, test } from 'vitest';
import { command } from '../support/rollouts.js';
import { answered, callsAfter, commandIn } from '../support/steps.js';

const checksOf = async (...steps) => (await callsAfter(steps)).map(({ check }) => check);

test.each([
  ['npm test', 0, 'npm test', 'passed'],
  ['npm test', 1, 'npm test', 'failed'],
  ['cd web && npm run lint 2>&1', 1, 'cd web && npm run lint', 'failed'],
  ['cargo clippy && cargo test', 0, 'cargo clippy && cargo test', 'passed'],
  ['uv run pytest -q && git status', 0, 'uv run pytest -q', 'passed'],
  ['bash -lc "go vet ./..."', 0, 'go vet ./...', 'passed'],
  ['set -o pipefail; npm test | tail', 0, 'npm test', 'passed'],
  ['set -e; npm test; echo done', 0, 'npm test', 'passed'],
  ['npm test | tail', 0, 'npm test', 'unknown'],
  ['npm test | grep passed', 1, 'npm test', 'unknown'],
  ['npm test || true', 0, 'npm test', 'unknown'],
  ['npm test; echo done', 0, 'npm test', 'unknown'],
  ['npm test &', 0, 'npm test', 'unknown'],
  ['npm run lint; npm test', 0, 'npm run lint && npm test', 'unknown'],
  ['npm ci && npm test', 1, 'npm test', 'unknown'],
  ['npm test', 130, 'npm test', 'unknown'],
])('%j with exit %i is the check %j, and %s', async (line, exitCode, written, result) => {
  expect(await checksOf(command(line, '', exitCode))).toMatchObject([{ command: written, result }]);
});

test.each([
  'npm install eslint',
  'pnpm add -D vitest',
  'pip install pytest',
  'cargo install cargo-check',
  'tsc --version',
  'ruff format .',
  'echo npm test',
  'rg pytest',
  'if [ -f package.json ]; then npm test; fi',
])('%j is no check', async (line) => {
  expect(await checksOf(command(line))).toEqual([undefined]);
});

test('a check that was refused never ran', async () => {
  expect(await checksOf(answered('npm test', 'exec command rejected by user'))).toEqual([undefined]);
});

test.each([
  ['npm test', 'npm run test'],
  ['npm test', 'npm t --silent'],
  ['npm test', 'pnpm test'],
  ['npm test', 'timeout 60 npm test 2>&1'],
  ['pytest tests/', 'python3 -m pytest -q ./tests'],
  ['pytest a.py b.py', '.venv/bin/pytest b.py a.py --tb=short'],
  ['npx tsc', 'node_modules/.bin/tsc'],
  ['cd web && npm test', 'npm --prefix web test'],
  ['cd web && npm test', 'cd /home/odile/work/shop/web/ && npm test'],
  ['npm test', '(cd web && ls) && npm test'],
])('%j and %j are the same check', async (one, other) => {
  const [first, second] = await checksOf(command(one), command(other));
  expect(first.aims).toHaveLength(1);
  expect(second.aims).toEqual(first.aims);
});

test.each([
  ['npm test', 'npm run lint'],
  ['pytest', 'pytest tests/test_tax.py'],
  ['pytest -k tax', 'pytest -k cart'],
  ['cd web && npm test', 'cd api && npm test'],
  ['npm test', 'npm --prefix web test'],
  ['npm test', 'cd "$(mktemp -d)" && npm test'],
])('%j and %j are different checks', async (one, other) => {
  const [first, second] = await checksOf(command(one), command(other));
  expect(second.aims).not.toEqual(first.aims);
});

test('the folder that a call names counts as a cd does', async () => {
  const [moved, named, here] = await checksOf(
    command('cd web && npm test'),
    commandIn('/home/odile/work/shop/web', 'npm test'),
    command('npm test'),
  );
  expect(named.aims).toEqual(moved.aims);
  expect(named.aims).not.toEqual(here.aims);
});
