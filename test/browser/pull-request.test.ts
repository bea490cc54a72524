// A pull request's page, and its editor.

import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { canEmulate, isInView, shown, texts } from '../support/browser.js';
import { read, scratch } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { useEditor } from '../support/editor-page.js';
import { filler } from '../support/fakes.js';
import { added, code, Project } from '../support/repository.js';
import { command, reply, turn } from '../support/rollouts.js';

const AXE = read(createRequire(import.meta.url).resolve('axe-core/axe.min.js'));
const PHONE = { width: 360, height: 740 };
const TAX = [...code('tax', 60), `// ${'a long line '.repeat(30)}`];

const project = new Project().branch();
project.thread([turn('Add the sales tax for Harbourline', added('src/tax.js', TAX), command('npm test', '3 passed'))]);
project.thread([
  turn('Add a fee to each order', added(`src/${'long-name-'.repeat(8)}.js`, code('fee')), reply('It has a fee.')),
]);
project.commit({
  'src/tax.js': TAX,
  [`src/${'long-name-'.repeat(8)}.js`]: code('fee'),
  'typed.js': ['// Typed for Harbourline'],
});
project.branch('large').commit({ 'table.js': [filler(2000), 'the buried needle', filler(2000)] });
project.git('checkout', 'gift-cards');

const pageOf = (...args) => project.ok(['pr', '-o', scratch(), ...args]).lines[0];
const PAGE = pageOf();
const TAX_PROMPT = '#diff-2 .why';

const { edit, open } = useEditor();

test('the prompt beside some lines opens the step that wrote them', async () => {
  const page = await open(PAGE);
  expect(await texts(page, '.why')).toEqual([
    expect.stringMatching(/^Add a fee to each order Turn 1/),
    expect.stringMatching(/^Add the sales tax/),
    'No thread found',
  ]);
  const step = page.locator(await page.getAttribute(TAX_PROMPT, 'href'));
  expect(await isInView(step)).toBe(false);
  await page.click(TAX_PROMPT);
  await expect.poll(() => isInView(step)).toBe(true);
  await expect.poll(() => step.innerText()).toContain('tax1');
});

test.each([
  ['plain', []],
  ['packed', ['--max-size', '170KB']],
])('search finds a line of a %s diff', async (kind, flags) => {
  const file = pageOf('main..large', ...flags);
  expect(read(file).includes('buried needle')).toBe(kind === 'plain');
  const page = await open(file);
  await page.fill('#search', 'buried needle');
  await expect.poll(() => page.innerText('#match-count')).toBe('1 of 1');
  const found = await page.evaluate(() => {
    const [range] = CSS.highlights.get('match');
    const { top, height } = range.getBoundingClientRect();
    return height > 0 && top >= 0 && top < innerHeight && range.toString();
  });
  expect(found).toBe('buried needle');
});

test('a prompt stands beside its lines, and above them on a phone', async () => {
  const boxes = (page) =>
    Promise.all([TAX_PROMPT, `${TAX_PROMPT} + *`].map((each) => page.locator(each).boundingBox()));
  const [beside, wide] = await boxes(await open(PAGE));
  expect(beside.y).toBeLessThan(wide.y + 20);
  expect(beside.x >= wide.x + wide.width - 1 || beside.x + beside.width <= wide.x + 1).toBe(true);
  const page = await open(PAGE, { viewport: PHONE });
  const [above, narrow] = await boxes(page);
  expect(above.y + above.height).toBeLessThanOrEqual(narrow.y + 1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
});

test.runIf(canEmulate).each(['light', 'dark'])('it passes axe in the %s theme', async (colorScheme) => {
  const page = await open(PAGE, { emulation: { colorScheme } });
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`)).toEqual(
    [],
  );
});

test('it reads without script', async () => {
  const page = await open(PAGE, { hasScript: false });
  expect(await shown(page, '.why')).toBe(3);
  expect(await page.innerText('#diff-2')).toContain('tax60');
  await page.click('.requests a >> nth=1');
  await expect.poll(() => isInView(page.getByText('It has a fee.').last())).toBe(true);
});

test('in the editor, a mask holds for every part, and a thread can be left out', async () => {
  const [user, file] = [newUser(), path.join(scratch(), 'change.html')];
  const { page, idle, click, select, exportAs } = await edit(['--codex-home', project.home, '-o', file], {
    env: { ...user.env, BROWSER: 'true' },
    cwd: project.root,
    command: ['pr', '--edit'],
  });
  async function show(index, words) {
    await page.selectOption('#part', { index });
    await page.locator('main .typed', { hasText: words }).waitFor();
    await idle();
  }
  expect(await texts(page, '#part option')).toEqual([
    'The diff',
    expect.stringContaining('tax'),
    expect.stringContaining('fee'),
  ]);
  await show(1, 'sales tax');
  await select('#turn-1 .typed', 'Harbourline');
  await page.getByRole('button', { name: /^Mask all/ }).click();
  await idle();
  await show(2, 'Add a fee');
  await click('Leave this thread out');
  expect(await exportAs()).toContain(file);
  const written = read(file);
  expect(written).not.toMatch(/Harbourline|Add a fee|It has a fee/i);
  for (const kept of ['Add the sales tax', 'Typed for', 'From a turn that is left out'])
    expect(written).toContain(kept);
  expect(written).toBe(project.ok(['pr', '-o', '-'], user).stdout);
});
