import { expect, test } from 'vitest';
import { command, event, patch, turn } from '../support/rollouts.js';
import { answered, applied, misapplied, rolledBack } from '../support/steps.js';
import { stepsOf, told, toldOf } from '../support/story.js';

let edits = 0;

/** Codex's own record of a patch, which has line numbers. */
const numbered = (unified_diff) =>
  event('patch_apply_end', {
    call_id: `edit_${++edits}`,
    success: true,
    changes: { 'a.js': { type: 'update', unified_diff } },
  });
const added = (file, ...lines) => applied(`*** Add File: ${file}\n+${lines.join('\n+')}`);
const written = (file, ...lines) => command(`cat > ${file} <<'EOF'\n${lines.join('\n')}\nEOF`);
const inWords = ({ path, lines, words }) =>
  `${path} ${lines ? `+${lines.added} -${lines.removed ?? '?'} ` : ''}(${words})`;

test.each([
  ['one edit', [patch('a.js', '-one\n+two\n+three')], 'a.js +2 -1 (1 edit)'],
  [
    'edits with line numbers are net',
    [numbered('@@ -1 +1 @@\n-one\n+two'), numbered('@@ -1 +1 @@\n-two\n+three')],
    'a.js +1 -1 (2 edits)',
  ],
  [
    'an edit that is taken back is nothing',
    [numbered('@@ -1 +1 @@\n-one\n+two'), numbered('@@ -1 +1 @@\n-two\n+one')],
    'a.js +0 -0 (2 edits)',
  ],
  [
    'edits that do not fit each other are a sum',
    [numbered('@@ -1 +1 @@\n-one\n+two'), numbered('@@ -1 +1 @@\n-other\n+three')],
    'a.js +2 -2 (sum of 2 edits)',
  ],
  [
    'edits without line numbers are a sum',
    [patch('a.js', '-one\n+two'), patch('a.js', '-two\n+three')],
    'a.js +2 -2 (sum of 2 edits)',
  ],
  [
    'a sum names the commands that it leaves out',
    [patch('a.js', '-one\n+two'), command("sed -i 's/a/b/' a.js")],
    'a.js +1 -1 (sum of 1 edit, and 1 by command)',
  ],
  ['a new file is net', [added('a.js', 'one', 'two'), patch('a.js', '-two\n+three')], 'a.js +2 -0 (new, 2 edits)'],
  [
    'a file written twice has its last length',
    [written('a.js', 'one', 'two', 'three'), written('a.js', 'one')],
    'a.js +1 -? (written by 2 commands)',
  ],
  ['no count is invented', [command("sed -i 's/a/b/' a.js")], 'a.js (changed by a command)'],
  ['a moved file keeps its edits', [added('a.js', 'one'), command('mv a.js b.js')], 'b.js +1 -0 (new, 2 edits)'],
  ['added, then deleted', [added('a.js', 'one'), command('rm a.js')], 'a.js (added, then deleted, 2 edits)'],
  ['written, then deleted', [written('a.js', 'one'), command('rm a.js')], 'a.js (written, then deleted by 2 commands)'],
  ['an interrupted removal', [answered('rm a.js', 'aborted by user')], 'a.js (may have changed)'],
  [
    'a patch that failed adds nothing to one that applied',
    [misapplied('*** Update File: a.js\n@@\n-uno\n+two'), patch('a.js', '-one\n+two')],
    'a.js +1 -1 (1 edit)',
  ],
])('%s', async (_, steps, expected) => {
  expect((await toldOf(...steps)).changes.map(inWords)).toEqual([expected]);
});

test.each([
  ['failed', misapplied('*** Update File: a.js\n@@\n-one\n+two')],
  ['was refused', applied('*** Update File: a.js\n@@\n-one\n+two', 'patch rejected by user')],
])('a patch that %s changed no file', async (_, step) => {
  const story = await toldOf(step);
  expect(story).toMatchObject({ changes: [], overview: { total: { count: 0 } }, turns: [{ filesChanged: 0 }] });
  expect(stepsOf(story)).toMatchObject([{ verb: 'Patch', lines: undefined }]);
});

test('a folder that is removed takes its files along, and no others', async () => {
  const { changes } = await toldOf(added('tmp/a.js', 'one'), added('tmp2/b.js', 'one'), command('rm -r tmp'));
  expect(Object.fromEntries(changes.map(({ path, state }) => [path, state]))).toMatchObject({
    'tmp/a.js': 'added, then deleted',
    'tmp2/b.js': 'new',
  });
});

test('the project’s largest change leads, and scratch files come last', async () => {
  const { overview } = await toldOf(
    added('gone.js', 'one', 'two', 'three', 'four'),
    command('rm gone.js'),
    written('/tmp/notes.txt', 'one', 'two', 'three'),
    patch('small.js', '+one'),
    patch('wide.js', '+one\n+two'),
  );
  expect(overview.changed.map(({ path }) => path)).toEqual(['wide.js', 'small.js', '/tmp/notes.txt', 'gone.js']);
});

test('the total counts only sure changes, and is a sum if one of its files is', async () => {
  const steps = [patch('a.js', '+one'), added('b.js', 'one'), command('touch c.js')];
  expect((await toldOf(...steps)).overview.total).toEqual({ count: 2, lines: { added: 2, removed: 0 }, isSum: false });
  expect((await toldOf(...steps, patch('a.js', '-one'))).overview.total).toMatchObject({ count: 2, isSum: true });
});

test('an undone turn that is left out shows none of its files', async () => {
  const { changes } = await told([
    turn('One', patch('a.js', '+one')),
    rolledBack(),
    turn('Two', patch('b.js', '+two')),
  ]);
  expect(changes.map(({ path }) => path)).toEqual(['b.js']);
});
