import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { canEmulate, pageOf, recordedPage, shown, texts, useBrowser } from '../support/browser.js';
import { BUGFIX, DEMO, json, read } from '../support/cli.js';
import { filler } from '../support/fakes.js';
import { ownItems, squeezed, textsOf } from '../support/model.js';
import { pdfText } from '../support/pdf.js';
import { command, event, patch, reply, rollout, saved, thought, thread, tool, turn } from '../support/rollouts.js';

const open = useBrowser();
const AXE = read(createRequire(import.meta.url).resolve('axe-core/axe.min.js'));
const SHOWCASE = [BUGFIX, '--codex-home', DEMO];
const COLOURS = [30, 31, 32, 33, 34, 35, 36, 37, 90, 97, 2, 7, 41, 47]
  .map((code) => `\x1b[${code}mcolour\x1b[0m`)
  .join(' ');

test('without JavaScript the whole conversation reads, steps open, and no control shows', async () => {
  const page = await open(pageOf(...SHOWCASE), { hasScript: false });
  const text = await page.innerText('main');
  for (const prompt of textsOf(ownItems(json(SHOWCASE)), 'prompt')) expect(text).toContain(prompt);
  expect(text).toContain('128 of 900 past orders');

  await page.getByText('git log --oneline -5').click();
  expect(await page.getByText('Add cart totals and coupons').isVisible()).toBe(true);
  expect(await shown(page, 'button, input')).toBe(0);
});

test('a failure starts at its last lines', async () => {
  const page = await open(pageOf(thread(turn('Go', command('make', filler(200), 1)))), { hasScript: false });
  const [box, text] = await Promise.all(['pre', 'pre > span'].map((selector) => page.locator(selector).boundingBox()));
  expect(text.y).toBeLessThan(box.y - 1000);
  expect(text.y + text.height).toBeLessThanOrEqual(box.y + box.height);
});

test('the printed PDF has every turn and no control, even in the middle of playback', async () => {
  const page = await open(
    pageOf(
      thread(
        ...Array.from({ length: 30 }, (_, index) =>
          turn(`Question ${index}.`, command('make', 'folded'), reply(`Answer ${index}.`)),
        ),
      ),
    ),
  );
  await page.getByRole('button', { name: 'Play' }).click();
  const text = squeezed(await pdfText(await page.pdf()));
  for (let index = 0; index < 30; index++) expect(text).toMatch(new RegExp(`Question${index}\\..*Answer${index}\\.`));
  expect(text).not.toMatch(/Everything|folded/);
});

test('print opens Changes and the tables of figures', async () => {
  const page = await open(pageOf(...SHOWCASE));
  const folded = await texts(page, '#appendix details:not([open]) :is(p[data-place] a, thead)');
  const text = squeezed(await pdfText(await page.pdf()));
  expect(folded.length).toBeGreaterThan(2);
  expect(folded.filter((each) => !text.includes(squeezed(each)))).toEqual([]);
});

describe.each([
  ['the showcase', () => recordedPage('bugfix-code-mode', '0.177.3', '--annotate', '1=A remark')],
  ['sub-agents', () => recordedPage('subagents')],
  ['a review', () => recordedPage('review')],
  ['a fork', () => recordedPage('fork-child')],
  ['Markdown', () => recordedPage('markdown')],
  ['a question', () => recordedPage('async-messages')],
  ['a thread without times or tokens', () => recordedPage('bugfix', '0.8.0')],
  [
    'colours and long words',
    () =>
      pageOf(
        thread(
          turn(
            'w'.repeat(300),
            command('x'.repeat(150), COLOURS),
            patch(`${'d'.repeat(200)}.js`, '-// a "b" 1\n+// a "c" 2'),
            event('error', { message: 'Broken' }),
          ),
        ),
      ),
  ],
  ['only metadata', () => pageOf(saved(rollout([])))],
])('%s', (_, make) => {
  test('passes axe in both themes, and does not overflow at 360 px', async () => {
    const page = await open(make());
    await page.evaluate(() => document.querySelector('#views [value=everything]')?.click());
    // Axe judges markup and colours, which are the same in every browser, and it is slow.
    if (canEmulate) await page.evaluate(AXE);
    for (const [theme, width] of [
      ['light', 1280],
      ['dark', 360],
    ]) {
      await page.evaluate((name) => document.documentElement.setAttribute('data-theme', name), theme);
      await page.setViewportSize({ width, height: 800 });
      const { violations } = canEmulate
        ? await page.evaluate(() => axe.run({ resultTypes: ['violations'] }))
        : { violations: [] };
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });
});

test.each([
  '<script>alert(1)</script>',
  '"><img src=x onerror=alert(1)>',
  '[a](javascript:alert(1))',
  '<!-- <script>',
  'Vec<String> &amp; co',
  '<%= it.title %> {{7*7}} $&',
  '</style></title></pre></details>',
])('%s stays visible text in every field', async (attack) => {
  const field = (name) => `${name} ${attack}`;
  const records = [
    thought(field('reasoning')),
    command(field('command'), field('output'), 1),
    patch(field('path'), `+${field('diff')}`),
    tool(field('tool'), { [field('key')]: field('value') }, field('result')),
    tool('update_plan', { plan: [{ step: field('plan'), status: 'pending' }] }, 'Plan updated'),
    event('error', { message: field('error') }),
    reply(`${field('reply').replace('&amp;', '&amp;amp;')}\n\n\`\`\`html\n${field('code')}\n\`\`\``),
  ];
  const file = saved(
    rollout([turn(field('prompt'), ...records), turn('Thanks')], {
      git: { branch: field('branch') },
      originator: field('client'),
    }),
  );
  // A title is one line of plain text, where a link is only its name.
  const title = field('title').replace('](', '] (');
  const page = await open(
    pageOf(file, '--title', title, '--annotate', `1=${field('remark').replace('&amp;', '&amp;amp;')}`),
  );
  await page.getByRole('button', { name: 'Everything' }).click();
  const text = await page.innerText('main');
  for (const name of 'remark branch client prompt reasoning command output path diff tool key value result plan error reply code'.split(
    ' ',
  ))
    expect(text).toContain(field(name));
  expect([await page.title(), await page.innerText('h1')]).toEqual([title, title]);
  expect(await page.locator('body :is(script, img, style, [onerror], [href^="javascript"])').count()).toBe(0);
});
