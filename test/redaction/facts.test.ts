// What is found out about a call must not bring back, or hint at, what was removed.

import { expect, test } from 'vitest';
import { loadThread } from '../../dist/index.js';
import { scratch, write } from '../support/cli.js';
import { callsIn, ownItems } from '../support/model.js';
import { command, patch, thread, tool, turn } from '../support/rollouts.js';

const written = async (step, options?) => JSON.stringify(await loadThread(thread(turn('Go', step)), options));

test.each([
  "cat > a.js <<'EOF'\nzzmargin\nEOF",
  "sed -i 's/rate/zzmargin/' a.js",
  "Set-Content a.js 'zzmargin'",
  "ssh build 'cat > a.js' <<'EOF'\nzzmargin\nEOF",
])('the code in %j goes with the patches', async (line) => {
  expect(await written(command(line), { strip: ['reads'] })).toContain('zzmargin');
  expect(await written(command(line), { strip: ['patches'] })).not.toContain('zzmargin');
});

test.each(['patches', 'reads'])('the texts of an unknown tool go with the %s', async (kind) => {
  const step = tool('Write', { content: 'zzsent' }, 'zzanswered');
  expect(await written(step)).toMatch(/zzsent.*zzanswered/);
  expect(await written(step, { strip: [kind] })).not.toMatch(/zzsent|zzanswered/);
});

test('a pattern that needs the words of a command also holds in the file that it wrote', async () => {
  const rules = [write(`${scratch()}/rules.json`, JSON.stringify({ mask: [{ pattern: 'echo \\w+' }] }))];
  const replay = await written(command('echo zzmargin > rate.txt'), { rules });
  expect(replay).toContain('"path":"rate.txt"');
  expect(replay).not.toContain('zzmargin');
});

test('the numbers of files and checks do not tell how much was left out', async () => {
  const work = () => turn('Two', command('cat a.js'), patch('a.js', '+one'), command('npm test'));
  const numbersIn = async (first) =>
    callsIn(ownItems(await loadThread(thread(first, work()), { turns: '2' }))).map(({ reads, aims, check, files }) => [
      reads,
      aims,
      check?.aims,
      files?.[0].id,
    ]);
  const busy = turn('One', patch('b.js', '+one'), patch('c.js', '+one'), command('make'));
  expect(await numbersIn(busy)).toEqual(await numbersIn(turn('One')));
});
