// The editor in a browser, against its real server.

import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { canEmulate, isInView, texts } from '../support/browser.js';
import { exported, json, read, scratch, write } from '../support/cli.js';
import { clientTurns } from '../support/client-thread.js';
import { editsFile, newUser, send } from '../support/editor.js';
import { useEditor } from '../support/editor-page.js';
import { manyTurns } from '../support/long-thread.js';
import { command, patch, reply, rollout, thread, turn } from '../support/rollouts.js';

const AXE = read(createRequire(import.meta.url).resolve('axe-core/axe.min.js'));
const THREAD = thread(...clientTurns());
/** "Ltd" makes the name a suspect. */
const WITH_SUSPECT = thread(...clientTurns(), turn('Send the invoice to Harbourline Ltd'));

const { edit, open } = useEditor();

test('an author’s whole task lasts through a restart, and gives the file that `export` writes', async () => {
  const [user, file] = [newUser(), path.join(scratch(), 'post.html')];
  const first = await edit([THREAD, '-o', file], user);
  const { page, click, answer, select } = first;
  await click('Keep turn 2', 'checkbox');
  await page.getByRole('checkbox', { name: /node margins\.js/ }).click();
  await first.idle();
  await select('#turn-1 .answer', 'Harbourline');
  await page.getByRole('button', { name: /^Mask all \d/ }).click();
  for (const label of ['[email-1]', '[domain-1]']) {
    await page.locator('#turn-1 .label', { hasText: label }).click();
    await click('Keep this value');
  }
  await click('Keep turn 3', 'checkbox');
  expect(await page.innerText('#summary')).toContain('1 of 3 turns kept');
  await click('Undo');
  await click('Add a note on turn 1');
  await answer('It **replays** old orders first.');
  await click('Rename');
  await answer('A new tax service');
  await page.getByRole('button', { name: 'Done' }).click();
  expect(await first.exit).toBe(0);
  expect(await page.innerText('.ended')).toContain('No file was exported');

  const second = await edit([THREAD, '-o', file], user);
  expect(await texts(page, '#title, .annotation strong')).toEqual(['A new tax service', 'replays']);
  expect(await texts(page, '.left-out > :is(summary, .prompt) :is(code, .typed)')).toEqual([
    'node margins.js',
    'Draft my reply to the landlord',
  ]);
  await second.click('Export ▾');
  await page.click('#formats [value=html]');
  await page.getByText(`Wrote ${file}`).waitFor();

  const written = read(file);
  expect(written).toBe(exported([THREAD], 'html', user));
  expect(written).toBe((await send(`${second.address}preview`)).body);
  expect(written).not.toMatch(/harbourline|landlord|boiler|margins|41 percent|data-key|EventSource/i);
  for (const kept of ['billing@fernpost.net', 'signs off', '<strong>replays</strong>', 'order 17', '1 turn, 1 step'])
    expect(written).toContain(kept);
});

test('markup in a thread, a title, a note or a replacement stays text, in the editor and in its export', async () => {
  const markup = (where) => `<img src=x onerror=alert(1) class=hostile></script>${where}`;
  const file = path.join(scratch(), 'post.html');
  const hostile = turn(
    markup('prompt'),
    command(`echo '${markup('command')}'`, markup('output'), 1),
    patch(markup('name').replace('/', ''), `+${markup('diff')}`),
    reply(`Ask Harbourline.\n\n\`${markup('answer')}\`\n\n${markup('raw')}`),
  );
  const { page, click, answer, select, call } = await edit([thread(hostile), '-o', file]);
  await page.getByText('Choose turns').click();
  await select('#turn-1 .answer', 'Harbourline');
  await click('Replace with…');
  await answer(markup('replacement'));
  await click('Add a note on turn 1');
  await answer(`${markup('note')} [link](javascript:alert(1))`);
  await click('Rename');
  await answer(markup('title'));
  await call('export', { format: 'html' });
  for (const show of [() => page, () => open(file)]) {
    const shown = await show();
    await shown.locator('details').evaluateAll((all) => all.map((fold) => fold.toggleAttribute('open', true)));
    await shown.waitForSelector('[data-body]', { state: 'detached' });
    expect(await shown.locator('.hostile, img, [onerror], [href^=javascript]').count()).toBe(0);
    for (const where of ['prompt', 'command', 'output', 'diff', 'answer', 'raw', 'replacement', 'note', 'title'])
      expect((await texts(shown, 'h1, .turn')).join()).toContain(markup(where));
  }
});

test('"Only here" masks one place, and an output or a diff can go by itself', async () => {
  const user = newUser();
  const { page, click, select, idle } = await edit([THREAD], user);
  await select('#turn-3 .answer', 'Friday');
  await click('Only here');
  for (const name of [/^Remove output of .*margins/, /^Remove diff/]) await page.getByRole('button', { name }).click();
  await idle();
  const text = exported([THREAD], 'json', user);
  expect(text).toContain('on by Friday, and off after [masked-1].');
  expect(text).toMatch(/order 17[\s\S]*node margins\.js[\s\S]*src\/tax\.js/);
  expect(text).not.toMatch(/41 percent|serviceRate/);
});

test('a suspect can be followed and masked, for this thread and then for all', async () => {
  const user = newUser();
  const { page, click } = await edit([WITH_SUSPECT], user);
  await click('Harbourline: go to its next place');
  expect(await page.innerText('#found')).toMatch(/^\d times · place 1 of/);
  await click('Mask Harbourline');
  expect(await page.innerText('main')).not.toContain('Harbourline');
  await click('For all my threads');
  expect(exported([thread(turn('Call Harbourline')), '--no-edits'], 'json', user)).toContain('Call [masked-1]');
});

test('a kind can be switched off, and a preset chosen', async () => {
  const user = newUser();
  const { page, click, idle } = await edit([THREAD], user);
  await click('Diffs', 'checkbox');
  expect(await page.locator('#preset option').evaluateAll((all) => all.map(({ value }) => value))).not.toContain(
    'none',
  );
  await page.selectOption('#preset', 'publish');
  await idle();
  expect(json([THREAD], user).redaction).toMatchObject({ preset: 'publish', stripped: { patches: 1 } });
});

test('a change keeps the place, the open steps and the focus, and the keyboard undoes and redoes it', async () => {
  const { page, idle } = await edit([thread(...manyTurns())]);
  await page.keyboard.press('/');
  await page.keyboard.type('result of job 9');
  const output = page.locator('#turn-9 pre', { hasText: 'result of job 9' });
  await expect.poll(() => isInView(output)).toBe(true);
  await idle();
  const { y } = await output.boundingBox();
  const box = page.locator('#turn-9').getByRole('checkbox', { name: /src\/part/ });
  await box.focus();
  for (const [keys, isKept] of [
    ['Space', false],
    ['Control+z', true],
    ['Control+Shift+z', false],
  ]) {
    await page.keyboard.press(keys);
    await idle();
    expect(await box.evaluate((each) => [each.checked, each === document.activeElement])).toEqual([isKept, true]);
    expect(Math.abs((await output.boundingBox()).y - y)).toBeLessThan(2);
  }
});

test('typing in the bar does not move the page', async () => {
  const { page, idle } = await edit([thread(...manyTurns())]);
  await page.evaluate(() => scrollTo(0, 1500));
  await page.keyboard.press('/');
  await page.keyboard.type('nowhere');
  await page.getByText('Not in what will be published').waitFor();
  await page.keyboard.press('Tab');
  await idle();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(1400);
});

test('a search shows a place at the end of a long prompt', async () => {
  const { page } = await edit([thread(turn(`${'A line of the log\n'.repeat(40)}signed by Quillon`))]);
  await page.fill('#query', 'Quillon');
  await page.getByText('place 1 of').waitFor();
  expect(await page.locator('.more[open]').count()).toBe(1);
});

test('a range of turns goes with two clicks, and a file from before that is called old', async () => {
  const [user, file] = [newUser(), thread(...manyTurns(6))];
  const { page, click, idle } = await edit([file], user);
  await click('Export ▾');
  await page.click('#formats [value=html]');
  await page.getByText('Choose turns').click();
  await click('Keep turn 5: Question 5', 'checkbox');
  await page.getByRole('checkbox', { name: 'Keep turn 2: ' }).click({ modifiers: ['Shift'] });
  await idle();
  expect(json([file], user).turns.map(({ number }) => number)).toEqual([1, 6]);
  expect(await page.innerText('#toast')).toBe('');
  await page.getByRole('button', { name: 'Done' }).click();
  expect(await page.innerText('.ended')).toMatch(/\.html is from before the last changes/);
});

test('a running thread gains its new turn, marked as new, and the selection stays', async () => {
  const file = thread(...clientTurns());
  const { page, select, idle } = await edit([file]);
  await select('#turn-2 .answer', 'boiler');
  write(file, rollout([...clientTurns(), turn('One more thing')]));
  await expect.poll(() => texts(page, '.turn:has(.new) .typed')).toEqual(['One more thing']);
  await idle();
  expect(await page.evaluate(() => String(getSelection()))).toBe('boiler');
});

test('a change that cannot be saved says so, and the page goes back to what is saved', async () => {
  const user = newUser();
  const { page, click } = await edit([THREAD], user);
  write(path.dirname(editsFile(user)), 'a file in place of the folder');
  await click('Keep turn 2', 'checkbox');
  expect(await page.innerText('#toast')).toContain('Cannot save');
  expect(await page.getByRole('checkbox', { name: 'Keep turn 2', exact: true }).isChecked()).toBe(true);
});

test.runIf(canEmulate)('it passes axe in both themes, and does not overflow at 360 px', async () => {
  const { page, click } = await edit([WITH_SUSPECT]);
  await click('Keep turn 2', 'checkbox');
  await page.getByRole('checkbox', { name: /node margins\.js/ }).click();
  await click('Mask Harbourline');
  await page.getByText('Choose turns').click();
  await page.evaluate(AXE);
  for (const [theme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.evaluate((name) => document.documentElement.setAttribute('data-theme', name), theme);
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
});
