import { expect, test } from 'vitest';
import { command } from '../support/rollouts.js';
import { callsAfter, commandIn, WINDOWS } from '../support/steps.js';

test.each([
  ['cat a.js', ['contents']],
  ["nl -ba a.js | sed -n '1,40p'", ['contents']],
  ['git show HEAD:a.js', ['contents']],
  ['git diff', ['contents']],
  ['cd src && rg TODO | head', ['hits']],
  ['rg --files | grep test', ['listing']],
  ['git status --short', ['listing']],
  ['find . -name "*.js" | xargs cat', ['listing', 'contents']],
  ['ls; cat a.js', ['listing', 'contents']],
  ['npm test 2>&1 | tail -20', ['check']],
  ['sudo /bin/cat a.js', ['contents']],
  ['ssh build cat a.js', ['other', 'contents']],
  [`python3 -c "print(open('a.py').read())"`, ['other', 'contents']],
  ['git diff --stat', undefined],
  ['git commit -m "cat a.js && npm test"', undefined],
  ["sed -i 's/a/b/' a.js", undefined],
  ['find . -name "*.tmp" -delete', undefined],
  ['cat a.js > b.js', undefined],
  ["cat > run.sh <<'EOF'\nnpm test\nrg TODO\nEOF", undefined],
])('the output of %j holds %j', async (line, carries) => {
  const [call] = await callsAfter([command(line)]);
  expect(call.carries).toEqual(carries);
});

test.each([
  ['Get-Content a.js | Select-Object -First 20', ['contents']],
  ['$lines = Get-Content a.js; $lines[0..20]', ['contents']],
  ['[IO.File]::ReadAllText("a.js")', ['contents']],
  ['Get-ChildItem -Recurse | Select-String TODO', ['listing', 'hits']],
  ['Test-Path a.js', ['listing']],
  ['Set-Location web; npm.cmd test', ['check']],
  ['Set-Content notes.txt "Get-Item a.js"', undefined],
])('in PowerShell, the output of %j holds %j', async (line, carries) => {
  const [call] = await callsAfter([command(line)], WINDOWS);
  expect(call.carries).toEqual(carries);
});

test('a file that is read has one number, from whichever folder', async () => {
  const calls = await callsAfter([
    command('cat web/a.js'),
    command('cd web && head -5 ./a.js'),
    commandIn('/home/odile/work/shop/api', 'cat ../web/a.js a.js'),
  ]);
  const [[first], second, third] = calls.map(({ reads }) => reads);
  expect(second).toEqual([first]);
  expect(third).toEqual([first, expect.toSatisfy((other) => other !== first)]);
});
