import { describe, expect, test } from 'vitest';
import { command } from '../support/rollouts.js';
import { answered, callsAfter, WINDOWS } from '../support/steps.js';

function inWords({ path, change, movedTo, whole, applied }) {
  const deed = movedTo ? `move ${path} to ${movedTo}` : `${whole ? 'write' : change} ${path}`;
  return applied === 'yes' ? deed : `${deed}?`;
}

/** A question mark ends a change that may not have taken place. */
async function changesBy(step, header?) {
  const [{ files = [] }] = await callsAfter([step], header);
  return files.map(inWords).join(', ');
}

describe('a POSIX shell', () => {
  test.each([
    ['echo hi > a.txt', 'write a.txt'],
    ['echo hi >> a.txt', 'update a.txt'],
    ['echo hi > "my notes.txt"', 'write my notes.txt'],
    ['make 2>&1 | tee build.log', 'write build.log'],
    ['echo hi | tee -a a.txt b.txt', 'update a.txt, update b.txt'],
    ["sed -i 's/a/b/' a.js b.js", 'update a.js, update b.js'],
    ["sed -i '' -e 's/a/b/' a.js", 'update a.js'],
    ["perl -pi -e 's/a/b/' a.js", 'update a.js'],
    ['mv a.js b.js', 'move a.js to b.js'],
    ['git mv a.js b.js lib/', 'move a.js to lib/a.js, move b.js to lib/b.js'],
    ['cp a.js b.js', 'write b.js'],
    ['rm -f -- a.js -b.js', 'delete a.js, delete -b.js'],
    ['git restore a.js', 'update a.js'],
    ['curl -sSo data.json https://example.com/data', 'write data.json'],
    ['f=a.txt; echo hi > "$f"', 'write a.txt'],
    ['for f in a b; do rm "$f.js"; done', 'delete a.js, delete b.js'],
    ['bash -lc "echo hi > a.txt"', 'write a.txt'],
    ["python3 - <<'PY'\nfrom pathlib import Path\np = Path('a.py')\np.write_text('x')\nPY", 'update a.py'],
    [`node -e "fs.writeFileSync('a.json', '{}')"`, 'update a.json'],
    ['touch a.js', 'update a.js?'],
    ['if [ -f a.js ]; then rm a.js; fi', 'delete a.js?'],
    ['make > /dev/null 2>&1', ''],
    ['echo "a > b.txt"', ''],
    ["sed -n '1p' a.js", ''],
    ['git rm --cached a.js', ''],
    ['git restore --staged a.js', ''],
    ["cat <<'EOF'\nrm a.js\nEOF", ''],
  ])('%j does: %s', async (line, changes) => {
    expect(await changesBy(command(line))).toBe(changes);
  });

  test.each([
    ['make > build.log', 2, '', 'write build.log'],
    ['echo hi > a.txt && npm test', 1, '1 failed', 'write a.txt'],
    ['npm test && rm a.js', 1, '1 failed', 'delete a.js?'],
    ['rm a.js', 1, "rm: cannot remove 'a.js': No such file or directory", ''],
    ['rm a.js b.js; echo done', 0, "rm: cannot remove 'a.js': No such file or directory\ndone", 'delete b.js'],
    ['echo hi > gone/a.txt', 1, 'bash: gone/a.txt: No such file or directory', ''],
    ['echo hi > a.txt; fi', 2, "bash: -c: line 1: syntax error near unexpected token `fi'", ''],
  ])('%j with exit %i and the output %j does: %s', async (line, exitCode, output, changes) => {
    expect(await changesBy(command(line, output, exitCode))).toBe(changes);
  });

  test.each([
    ['exec command rejected by user', ''],
    ['aborted by user after 2s', 'delete a.js?'],
  ])('a removal that is answered with "%s" does: %s', async (words, changes) => {
    expect(await changesBy(answered('rm a.js', words))).toBe(changes);
  });

  test('a patch inside a compound command is a change', async () => {
    const patch = '*** Begin Patch\n*** Update File: a.js\n@@\n-one\n+two\n*** End Patch';
    const line = `mkdir -p web && cd web && apply_patch <<'EOF'\n${patch}\nEOF\nnpm test`;
    const [{ files }] = await callsAfter([command(line, 'Success. Updated the following files:\nM a.js\n')]);
    expect(files).toMatchObject([{ path: 'web/a.js', added: 1, removed: 1, applied: 'yes' }]);
  });

  test.each(['rm *.tmp', 'echo hi > "$(mktemp)"', 'prettier --write .', 'cd "$(mktemp -d)" && rm a.js'])(
    '%j writes files that it does not name',
    async (line) => {
      const [{ files, writesMore }] = await callsAfter([command(line)]);
      expect({ files, writesMore }).toEqual({ writesMore: true });
    },
  );
});

describe('PowerShell', () => {
  test.each([
    ["Set-Content a.txt 'hi'", 'write a.txt'],
    ["Set-Content -Encoding utf8 -Value 'hi' -LiteralPath src\\a.txt", 'write src/a.txt'],
    ["Add-Content a.txt 'hi'", 'update a.txt'],
    ["'hi' | Out-File -Append a.txt", 'update a.txt'],
    ["'hi' > a.txt", 'write a.txt'],
    ["(Get-Content a.js) -replace 'a', 'b' | Set-Content a.js", 'write a.js'],
    ["$p = 'a.txt'; [System.IO.File]::WriteAllText($p, 'hi')", 'write a.txt'],
    ["$p = Join-Path 'src' 'a.txt'; Remove-Item $p -Force", 'delete src/a.txt'],
    ['Move-Item -Path a.js -Destination b.js', 'move a.js to b.js'],
    ['Rename-Item src\\a.js b.js', 'move src/a.js to src/b.js'],
    ['Copy-Item a.js b.js', 'write b.js'],
    ['Set-Location web; Remove-Item a.js', 'delete web/a.js'],
    ['if (Test-Path a.js) { Remove-Item a.js }', 'delete a.js?'],
    ['New-Item -ItemType Directory lib', ''],
    ['npm test 2> $null', ''],
    ["Write-Output 'Remove-Item a.js'", ''],
  ])('%j does: %s', async (line, changes) => {
    expect(await changesBy(command(line), WINDOWS)).toBe(changes);
  });

  test('a cmdlet that complains has changed nothing', async () => {
    const step = command("Set-Content a.txt 'hi'", 'Set-Content : Access is denied.', 1);
    expect(await changesBy(step, WINDOWS)).toBe('');
  });
});

test.each([
  ["cat > a.txt <<'EOF'\none\n$two\nEOF", '@@ -0,0 +1,2 @@\n+one\n+$two', 2],
  ["cat <<'EOF' | tee a.txt\none\nEOF", '@@ -0,0 +1,1 @@\n+one', 1],
  ["printf 'one\\ntwo\\n' >> a.txt", '@@\n+one\n+two', 2],
  ["@'\none\ntwo\n'@ | Set-Content a.txt", '@@ -0,0 +1,2 @@\n+one\n+two', 2],
  ['cat > a.txt <<EOF\n$(ls)\nEOF', '', undefined],
  ['ls > a.txt', '', undefined],
  ["sed -i 's/a/b/' a.txt", '', undefined],
])('%j has lines only as far as its text holds them', async (line, diff, added) => {
  const [{ files }] = await callsAfter([command(line)]);
  expect(files.map((file) => [file.path, file.diff, file.added, file.byCommand])).toEqual([
    ['a.txt', diff, added, true],
  ]);
});
