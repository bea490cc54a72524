import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtBlog } from '../support/blog.js';
import { canEmulate, shown, texts, useBrowser } from '../support/browser.js';
import { exported, read, scratch, write } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { useEditor } from '../support/editor-page.js';
import { command, patch, reply, thread, turn } from '../support/rollouts.js';

const open = useBrowser((problem) => /^file:.*\/(?:style\.css|fit-embeds\.js)$/.test(problem));
const AXE = read(createRequire(import.meta.url).resolve('axe-core/axe.min.js'));
const PHONE = { width: 360, height: 700 };
const MARKS = [
  '{{ 7 | times: 7 }} {% raw %} {% endif %} {# gone #}',
  '{{< figure src="x" >}} {{% note %}}',
  '</pre></figure><script>alert(1)</script> <!--more--> &amp; $&',
];
const TEXT = `first\n\n\n    indented *not bold*\n\n\t# no heading\n---\n${MARKS.join('\n\n')}`;
const HOSTILE = exported(
  [thread(turn(TEXT, command('make', TEXT, 1), reply(`${MARKS[1]}\n\n\`\`\`\n${TEXT}\n\`\`\``)))],
  'quote',
);
const ANSWER = `## Found\n\n- one\n- [two](https://example.com/)\n\n| Name | Sum |\n|---|--:|\n| ${'w'.repeat(90)} | 4 |`;
const VARIED = exported(
  [
    thread(
      turn(
        `Write to kim@acme.com ${'w'.repeat(200)}`,
        patch('a.js', '-old\n+new'),
        command('x'.repeat(150), 'broken', 1),
        reply(ANSWER),
      ),
    ),
    ...['--annotate', '1=A remark', '--base-url', 'https://example.com/'],
  ],
  'quote',
);
const OWN = '<blockquote class="prompt"><p class="name">Own <code>code</code></p></blockquote><pre>text</pre>';

const post = (style, body) =>
  write(
    path.join(scratch(), 'post.html'),
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Post</title><style>${style}</style>
    <main id="post"><h1>Post</h1>${body}</main>`,
  );
const unfold = (page) =>
  page.evaluate(() => {
    for (const each of document.querySelectorAll('details')) each.open = true;
  });
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
const looks = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all.map((each) => {
      const { display, color, background, font, margin, padding, border, textTransform } = getComputedStyle(each);
      const { height } = each.getBoundingClientRect();
      return [each.tagName, height, display, color, background, font, margin, padding, border, textTransform].join();
    }),
  );

describe.for(['Eleventy', 'Hugo'])('through %s', (generator) => {
  let built;
  const pageAt = (name, skip) => {
    built ??= builtBlog(generator, skip, { hostile: `Before.\n\n${HOSTILE}\n*Between.*\n\n${HOSTILE}\nAfter.\n` });
    return built(name);
  };

  test('the example has three quotes whose steps open, and an embed that plays, on a phone', async ({ skip }) => {
    const page = await open(pageAt('gift-cards', skip), { viewport: PHONE });
    expect(await texts(page, 'main > figure .prompt .name')).toEqual(['Turn 1', 'Turn 3', 'Turn 4']);
    expect(await page.getByText('5 passed, 0 failed').isVisible()).toBe(false);
    await page.getByText('Worked for 17s').click();
    await page.getByText('Ran npm test').first().click();
    expect(await page.getByText('5 passed, 0 failed').isVisible()).toBe(true);
    await unfold(page);
    expect(await overflow(page)).toBeLessThanOrEqual(0);
    await page.locator('iframe').scrollIntoViewIfNeeded();
    await expect.poll(() => page.getAttribute('iframe', 'height')).toBe('800');
    await page.frameLocator('iframe').getByRole('button', { name: 'Play' }).press('Enter');
    expect(await shown(page.frameLocator('iframe'), '.answer')).toBe(0);
  });

  test('blank lines, indentation, template marks and tags stay text', async ({ skip }) => {
    const page = await open(pageAt('hostile', skip));
    await unfold(page);
    for (const part of ['.prompt .typed', '.work pre', '.answer pre'])
      expect(await page.locator(part).allInnerTexts()).toEqual([TEXT, TEXT]);
    expect(await texts(page, '.answer > p:not(.name)')).toEqual([MARKS[1], MARKS[1]]);
    expect(await texts(page, 'main > p')).toEqual(['Before.', 'Between.', 'After.']);
    expect(await page.locator('main :is(script, img)').count()).toBe(0);
    expect(
      await page
        .locator('figure')
        .first()
        .evaluate((each) => getComputedStyle(each).borderRadius),
    ).toBe('12px');
  });
});

test('the post’s selectors do not reach into a quote, but its font does', async () => {
  const font = 'body { font: 20px Georgia, serif }';
  const hostile = `#post :is(figure, blockquote, div, p, pre, code, summary, details, ul, li, td, a, b, small, .prompt) {
      display: flex; margin: 3em; padding: 2em; border: 4px solid; background: red; color: lime; font: 40px/3 cursive;
      text-transform: uppercase }
    #post blockquote::before, #post code::after { content: "“"; display: block }
    #post p::first-letter, #post li::marker { font-size: 5em }`;
  const seen = [];
  for (const style of [font, font + hostile]) {
    const page = await open(post(style, VARIED));
    await unfold(page);
    seen.push(await looks(page, 'figure, figure *'));
  }
  expect(seen[1]).toEqual(seen[0]);
  expect(seen[0][0]).toContain('Georgia');
});

test('a quote’s styles do not reach the post, nor its headings the outline', async () => {
  const alone = await looks(await open(post('', OWN)), 'main > *, main > blockquote *');
  const page = await open(post('', OWN + VARIED));
  expect(await looks(page, 'main > :not(figure), main > blockquote *')).toEqual(alone);
  expect(await page.getByRole('heading').count()).toBe(1);
});

test.runIf(canEmulate).each([
  ['light', 'body { background: #fff; color: #333 }'],
  ['dark', 'body { background: #16181d; color: #c9ccd1 }'],
])('in a %s post it passes axe, and fits 360 px', async (_, style) => {
  const page = await open(post(style, VARIED + HOSTILE), { viewport: PHONE });
  await unfold(page);
  await page.evaluate(AXE);
  const { violations, passes } = await page.evaluate(() => axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  expect(passes.find(({ id }) => id === 'color-contrast').nodes.length).toBeGreaterThan(15);
  expect(await overflow(page)).toBe(0);
  expect(await page.getByText('Sum').evaluate((cell) => getComputedStyle(cell).textAlign)).toBe('right');
});

test('without its styles, as in a feed reader, each part has its own line, and indentation stays', async () => {
  const page = await open(post('', (VARIED + HOSTILE).replace(/<style.*?<\/style>| class="[^"]*"/g, '')));
  await unfold(page);
  expect(await page.innerText('main')).toMatch(
    /\nTurn 1\n+Write to \[email-1\] w+\n+.*1 file · 1 failed.*\nEdited a\.js · \+1 −1\n[\s\S]*-old\n\+new\n[\s\S]*exit 1\nbroken\n+Codex\n+Found\n/,
  );
  expect(await page.locator('blockquote').last().innerText()).toContain(TEXT);
});

test('a pasted log does not fill the post', async () => {
  const page = await open(post('', exported([thread(turn('a line\n'.repeat(200)))], 'quote')));
  expect((await page.locator('figure').boundingBox()).height).toBeLessThan(600);
});

describe('in the editor', () => {
  const { edit } = useEditor();
  const USER = newUser();
  const FILE = thread(turn('zzfirst'), turn('zzsecond', command('node private.js'), command('make'), reply('Done.')));

  test('"Copy as quote" copies what the command gives, with the edits so far', async () => {
    const { page, click, idle } = await edit([FILE], USER);
    await page.getByRole('checkbox', { name: /node private\.js/ }).click();
    await idle();
    await click('More for turn 2');
    await click('Copy as quote');
    await page.getByText('Copied turn 2 as a quote').waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toBe(exported([FILE, '--turns', '2'], 'quote', USER));
    expect(copied).toContain('zzsecond');
    expect(copied).not.toMatch(/zzfirst|private\.js/);
  });
});
