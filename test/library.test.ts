import { expect, test } from 'vitest';
import { listThreads, loadThread, renderThread, ThreadreelError } from '../dist/index.js';
import { BUGFIX, DEMO as codexHome } from './support/cli.js';

test.each([
  [
    'a size as text',
    async () => renderThread(await loadThread(BUGFIX, { codexHome }), { maxSize: '10MB' }),
    /maxSize must be a number/,
  ],
  [
    'a size that cannot be met',
    async () => renderThread(await loadThread(BUGFIX, { codexHome }), { maxSize: 1000 }),
    /over the limit/,
  ],
  ['one kind in place of a list', () => loadThread(BUGFIX, { codexHome, strip: 'prompts' }), /strip must be a list/],
  ['a mistyped kind', () => loadThread(BUGFIX, { codexHome, strip: ['promts'] }), /Use prompts/],
  ['an age as text', () => listThreads({ codexHome, since: '3d' }), /since must be a number/],
  ['something that is no replay', () => renderThread({}), /not a replay/],
])('%s is a ThreadreelError', async (_, call, message) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ThreadreelError);
  expect(error.message).toMatch(message);
});
