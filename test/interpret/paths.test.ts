import { expect, test } from 'vitest';
import { command, patch } from '../support/rollouts.js';
import { callsAfter, commandIn, WINDOWS } from '../support/steps.js';

const SHOP = '/home/odile/work/shop';
const filesOf = async (steps, header?) => (await callsAfter(steps, header)).flatMap(({ files }) => files);

test.each([
  [SHOP, 'cd web && rm a.js', 'web/a.js'],
  [SHOP, 'cd web; cd ../api; rm ./a.js', 'api/a.js'],
  [SHOP, '(cd web && ls); rm a.js', 'a.js'],
  [SHOP, 'pushd web; rm a.js', 'web/a.js'],
  [SHOP, `rm ${SHOP}/web/a.js`, 'web/a.js'],
  [SHOP, `rm ${SHOP}-old/a.js`, `${SHOP}-old/a.js`],
  [SHOP, 'cd /tmp && rm a.js', '/tmp/a.js'],
  [SHOP, 'rm ../a.js', '../a.js'],
  [`${SHOP}/web`, 'rm a.js', 'web/a.js'],
  [`${SHOP}/web`, 'cd src && rm ../../a.js', 'a.js'],
  ['web', 'rm a.js', 'web/a.js'],
])('in %s, %j removes %s', async (workdir, line, path) => {
  expect(await filesOf([commandIn(workdir, line)])).toMatchObject([{ path }]);
});

test('a cd does not outlast its command', async () => {
  const [, { files }] = await callsAfter([command('cd web'), command('rm a.js')]);
  expect(files).toMatchObject([{ path: 'a.js' }]);
});

test.each([
  ['a patch and a command', 1, [patch(`${SHOP}/web/a.js`, '+one'), commandIn(`${SHOP}/web`, 'rm a.js')]],
  ['a path that climbs out and back', 1, [command('touch a.js'), command('rm ../shop/a.js')]],
  ['one name in two folders', 2, [command('cd web && rm index.ts'), command('cd api && rm index.ts')]],
  ['names that differ in case', 2, [command('rm a.js'), command('rm A.js')]],
])('%s: %i file(s)', async (_, count, steps) => {
  expect(new Set((await filesOf(steps)).map(({ id }) => id)).size).toBe(count);
});

test('on Windows, a file is the same in any case, with either slash, and from WSL', async () => {
  const files = await filesOf(
    [
      patch('src/a.js', '+one'),
      command('Add-Content c:\\WORK\\shop\\Src\\A.js two'),
      patch('/mnt/c/work/shop/src/a.js', '+three'),
    ],
    WINDOWS,
  );
  expect(files.map(({ id }) => id)).toEqual([files[0].id, files[0].id, files[0].id]);
});
