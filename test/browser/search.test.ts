import { expect, test } from 'vitest';
import { pageOf, useBrowser } from '../support/browser.js';
import { ok, read } from '../support/cli.js';
import { filler } from '../support/fakes.js';
import { manyTurns } from '../support/long-thread.js';
import { command, home, ID, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const open = useBrowser();
const buried = (middle) => `${filler(2000)}\n${middle}\n${filler(2000)}`;
const FILE = thread(
  turn('Find the a<b needle', command('make one', 'folded A<B needle'), reply('No **a<b** needle here')),
  turn('Again', command('make two', buried('\x1b[31ma<b\x1b[0m needle <script>alert(1)</script> kim@acme.com'))),
);
const PACKED = pageOf(FILE, '--max-size', '150KB');

const match = (page) =>
  page.evaluate(() => {
    const [range] = CSS.highlights.get('match');
    const { left, top, height } = range.getBoundingClientRect();
    const isOnTop = range.startContainer.parentElement.contains(document.elementFromPoint(left + 2, top + height / 2));
    return isOnTop && range.toString().toLowerCase();
  });

test.each([
  ['plain', () => pageOf(FILE)],
  ['packed', () => PACKED],
])('search counts and shows matches in open, folded and %s text', async (_, make) => {
  const page = await open(make());
  await page.getByRole('button', { name: 'Conversation' }).click();
  await page.fill('#search', 'a<b needle');
  for (const place of [1, 2, 3, 4, 1]) {
    await expect.poll(() => page.innerText('#match-count')).toBe(`${place} of 4`);
    expect(await match(page)).toBe('a<b needle');
    await page.press('#search', 'Enter');
  }
  await page.fill('#search', 'haystack (');
  await expect.poll(() => page.innerText('#match-count')).toBe('No matches');
});

test('a packed body opens as the plain one looks', async () => {
  expect(read(PACKED)).not.toContain('alert(1)');
  const bodies = [];
  for (const file of [PACKED, pageOf(FILE)]) {
    const page = await open(file);
    await page.getByText('make two').click();
    bodies.push(await page.innerHTML('#turn-2 pre.output'));
  }
  expect(bodies[0]).toBe(bodies[1]);
  expect(bodies[0]).toContain('<span class="label">[email-1]</span>');
});

test('a jump in a long packed page stays on its turn while the bodies around it unpack', async () => {
  const turns = Array.from({ length: 30 }, () =>
    turn('Go', ...Array.from({ length: 6 }, () => command('make', filler(300)))),
  );
  const page = await open(pageOf(thread(...turns), '--max-size', '1200KB'));
  await page.getByRole('button', { name: 'Everything' }).click();
  await page.click('#outline [href="#turn-20"]');
  await page.waitForSelector('#turn-20 pre.output');
  await page.waitForTimeout(500);
  expect(Math.abs((await page.locator('#turn-20').boundingBox()).y)).toBeLessThan(40);
});

test('a search closes the step that it opened for the match before', async () => {
  const page = await open(pageOf(FILE));
  await page.fill('#search', 'folded');
  await expect.poll(() => page.locator('.step[open]').count()).toBe(1);
  await page.fill('#search', 'here');
  await expect.poll(() => page.locator('.step[open]').count()).toBe(0);
});

test.each([
  ['in its one line', 150],
  ['beyond its line', 400],
])('a word late in a long command, %s, is brought into sight', async (_, length) => {
  const page = await open(pageOf(thread(turn('Go', command(`node ${'--flag '.repeat(length / 7)}lastword`)))));
  await page.fill('#search', 'lastword');
  await expect.poll(() => page.innerText('#match-count')).toBe('1 of 1');
  expect(await match(page)).toBe('lastword');
});

test('a match deep in the work of a distant turn is drawn', async () => {
  const steps = Array.from({ length: 150 }, (_, index) => command(`node step-${index}.js`));
  const deep = turn('Work hard', ...steps, command('node last.js', 'needle'), reply('Done'));
  const page = await open(pageOf(thread(...manyTurns(20), deep, ...manyTurns(20))));
  await page.fill('#search', 'needle');
  await expect.poll(() => page.innerText('#match-count')).toBe('1 of 1');
  await expect.poll(() => match(page)).toBe('needle');
});

test.each([
  ['café', 'cafe\u0301'],
  ['cafe', 'café'],
  ['한글', '한글'.normalize('NFD')],
  ['duong', 'đường'],
])('"%s" is found as "%s", in the page and on the command line', async (typed, stored) => {
  const content = rollout([turn('Go', reply(`Ｆﬁ e\u0301 first, then ${stored} last`))]);
  const page = await open(pageOf(saved(content)));
  await page.fill('#search', typed);
  await expect.poll(() => page.innerText('#match-count')).toBe('1 of 1');
  expect((await match(page)).normalize()).toBe(stored.normalize());
  expect(ok(['search', typed, '--codex-home', home({ [ID]: content })]).stdout).toContain('last');
});
