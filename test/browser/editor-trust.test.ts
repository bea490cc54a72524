// What the editor shows is what ships, and what it says is saved is saved.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { texts } from '../support/browser.js';
import { exported, json, ok, read, scratch, write } from '../support/cli.js';
import { clientTurns } from '../support/client-thread.js';
import { newUser } from '../support/editor.js';
import { useEditor } from '../support/editor-page.js';
import { manyTurns } from '../support/long-thread.js';
import { event, ID, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const THREAD = thread(...clientTurns());
const NAMES = thread(
  turn('Ask Dana Okafor who is owed', reply('Two clients are.')),
  turn('Send the invoice to Harbourline Ltd, and a copy to Quillon Ltd', reply('Both are sent.')),
);

const { edit } = useEditor((problem) => /net::ERR_|establish a connection|was interrupted/.test(problem));

const suspects = (page) => texts(page, '#suspects .name');
const box = (page, name) => page.getByRole('checkbox', { name, exact: true });
const shipped = (file, user) => json([file], user).turns.map(({ number }) => number);

async function done(page) {
  await page.getByRole('button', { name: 'Done' }).click();
  return page.innerText('.ended');
}

describe('"To check" has the names that ship now', () => {
  test('after a looser preset', async () => {
    const user = newUser();
    ok([NAMES, '--save', '--preset', 'outline'], user);
    const { page, idle } = await edit([NAMES], user);
    expect(await texts(page, '#suspects-heading')).toEqual(['To check · 0']);
    await page.selectOption('#preset', 'share');
    await idle();
    expect(await suspects(page)).toContain('Harbourline');
  });

  test('after a turn is restored', async () => {
    const user = newUser();
    ok([NAMES, '--save', '--turns', '1'], user);
    const { page, click } = await edit([NAMES], user);
    expect(await suspects(page)).not.toContain('Harbourline');
    await click('Keep turn 2', 'checkbox');
    expect(await suspects(page)).toContain('Harbourline');
  });

  test('after a Keep of an earlier visit is undone', async () => {
    const user = newUser();
    const first = await edit([NAMES], user);
    await first.click('Keep Harbourline');
    const { page, click } = await edit([NAMES], user);
    expect(await suspects(page)).not.toContain('Harbourline');
    await click('Undo keeping Harbourline');
    expect(await suspects(page)).toContain('Harbourline');
  });

  test('and Export names those that are still open', async () => {
    const { page, click } = await edit([NAMES]);
    await click('Keep Quillon');
    await click('Export ▾');
    const menu = await page.innerText('#formats');
    expect(menu).toMatch(/Still to check: .*Harbourline/);
    expect(menu).not.toContain('Quillon');
  });
});

describe('"Only here"', () => {
  async function maskLinked(answer) {
    const [user, file] = [newUser(), thread(turn('Go', reply(answer)))];
    const { click, select } = await edit([file], user);
    await select('#turn-1 .answer p > :first-child', 'Quillon');
    await click('Only here');
    return (format) => exported([file], format, user);
  }

  test('masks the selected place, though a link’s target stands between it and the next words', async () => {
    const as = await maskLinked('Ask [Quillon](https://example.com/a) today. Ask Quillon tomorrow.');
    expect(as('json')).toMatch(/Ask \[\[masked-1\]\]\(.*\) today\. Ask Quillon tomorrow/);
  });

  test('leaves no copy in a link’s tooltip', async () => {
    const as = await maskLinked('I wrote [Quillon notes](/home/odile/work/shop/clients/Quillon.md) for the refund.');
    expect(as('html')).toContain('for the refund');
    expect(as('html')).not.toContain('Quillon');
  });
});

describe('a change does not look saved', () => {
  test('when the server has ended', async () => {
    const editor = await edit([THREAD]);
    await editor.click('Keep turn 3', 'checkbox');
    editor.child.kill();
    await expect.poll(() => editor.page.innerText('#status')).toBe('The editor has ended');
    await editor.click('Keep turn 2', 'checkbox');
    expect(await box(editor.page, 'Keep turn 2').isChecked()).toBe(true);
    await editor.click('Diffs', 'checkbox');
    expect(await box(editor.page, 'Diffs').isChecked()).toBe(true);
    expect(await editor.page.innerText('#status')).toMatch(/not saved|has ended/);
    expect(await editor.page.innerText('#toast')).toContain('nothing more can be saved');
  });

  test('when saving fails', async () => {
    const { page, click, idle } = await edit([THREAD], { ...newUser(), limits: 'ulimit -f 0' });
    for (const name of ['Keep turn 2', 'Diffs']) {
      await click(name, 'checkbox');
      expect(await box(page, name).isChecked()).toBe(true);
    }
    await page.selectOption('#preset', 'publish');
    await idle();
    expect(await page.inputValue('#preset')).toBe('share');
    expect(await page.innerText('#status')).toBe('The last change was not saved');
  });
});

test('a double click decides one suspect', async () => {
  const { page, idle } = await edit([NAMES]);
  const [, ...rest] = await suspects(page);
  const keep = page.locator('#suspects').getByRole('button', { name: /^Keep/ }).first();
  // The list has moved up by the second click. Firefox's driver cannot set a click's count.
  for (const detail of [1, 2]) {
    await keep.dispatchEvent('click', { detail });
    await idle();
  }
  expect(rest).not.toEqual([]);
  expect(await suspects(page)).toEqual(rest);
});

test('Escape closes an untouched note, and never discards a typed one', async () => {
  const { page, click } = await edit([THREAD]);
  await click('Add a note on turn 1');
  await page.keyboard.press('Escape');
  expect(await page.isVisible('#dialog')).toBe(false);
  await click('Add a note on turn 1');
  await page.keyboard.type('Look here');
  // A browser lets a page refuse only the first of two requests to close.
  for (const _ of [1, 2]) await page.keyboard.press('Escape');
  expect(await page.isVisible('#dialog')).toBe(true);
  await click('Save');
  await expect.poll(() => texts(page, '.annotation')).toEqual([expect.stringContaining('Look here')]);
});

test('a note that could not be saved is still there to try again', async () => {
  const { page, click, answer } = await edit([THREAD], { ...newUser(), limits: 'ulimit -f 0' });
  await click('Add a note on turn 1');
  await answer('Look here');
  await click('Add a note on turn 1');
  expect(await page.inputValue('#answer')).toBe('Look here');
});

test('"For all my threads" keeps the replacement', async () => {
  const user = newUser();
  const { click, select, answer } = await edit([THREAD], user);
  await select('#turn-1 .answer', 'Harbourline');
  await click('Replace with…');
  await answer('the client');
  await click('For all my threads');
  expect(exported([thread(turn('Call Harbourline')), '--no-edits'], 'json', user)).toContain('Call ⟦the client⟧');
});

test('Rename starts from the title’s own words, and the mask still covers them', async () => {
  const user = newUser();
  ok([THREAD, '--save', '--mask', 'Harbourline'], user);
  const { page, click, answer } = await edit([THREAD], user);
  await click('Rename');
  expect(await page.inputValue('#answer')).toBe('Move the invoices of Harbourline to the new tax service');
  await answer('Invoices of Harbourline');
  expect(await page.innerText('#title')).toBe('Invoices of [masked-1]');
});

test('the branch, the commit and the thread’s id are shown for as long as they ship', async () => {
  const git = { branch: 'fix/quillon-refund', commit_hash: '4be71d09c01e22aa4be71d09c01e22aa4be71d09' };
  const { page, idle } = await edit([saved(rollout(clientTurns(), { git }))]);
  const traces = [git.branch, git.commit_hash.slice(0, 7), ID];
  for (const trace of traces) expect(await page.innerText('main')).toContain(trace);
  await page.selectOption('#preset', 'publish');
  await idle();
  for (const trace of traces) expect(await page.innerText('main')).not.toContain(trace);
});

test('images that are included bring a warning', async () => {
  const images = ['data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs='];
  const { page, click } = await edit([thread([event('user_message', { message: 'Look', images })])]);
  expect(await page.innerText('#warnings')).not.toContain('image');
  await click('Images', 'checkbox');
  expect(await page.innerText('#warnings')).toContain('1 image will be published');
});

describe('choosing turns', () => {
  const LATER = 'Also publish the turns that are added later';

  async function choosing() {
    const [user, file] = [newUser(), thread(...manyTurns(4))];
    const editor = await edit([file], user);
    await editor.page.getByText('Choose turns').click();
    await editor.page.waitForSelector('#turn-list li');
    return { ...editor, kept: () => shipped(file, user), grow: () => write(file, rollout(manyTurns(5))) };
  }

  test('None clears every box, and an export without a turn is refused', async () => {
    const { page, click, exportAs, cwd, kept } = await choosing();
    await click('None');
    expect(await page.locator('#turn-list :checked').count()).toBe(0);
    expect(await exportAs()).toMatch(/no turn|every turn/i);
    expect(readdirSync(cwd)).toEqual([]);
    await click('Keep turn 3: Question 3', 'checkbox');
    expect(kept()).toEqual([3]);
  });

  test('a range is kept, and the page says that later turns stay out', async () => {
    const { page, click, kept, grow } = await choosing();
    expect(await box(page, LATER).isChecked()).toBe(true);
    await page.fill('#range-from', '2');
    await page.fill('#range-to', '3');
    await click('Keep these');
    expect(await box(page, LATER).isChecked()).toBe(false);
    expect(await page.innerText('#summary')).toContain('later turns stay out');
    grow();
    expect(kept()).toEqual([2, 3]);
  });

  test('later turns can be let in again, without those that were left out', async () => {
    const { page, click, kept, grow } = await choosing();
    await click('More for turn 1');
    await click('Keep only this turn');
    await click(LATER, 'checkbox');
    expect(await page.innerText('#summary')).not.toContain('later turns');
    grow();
    expect(kept()).toEqual([1, 5]);
  });

  test('"Keep from here on" brings back the turns that were left out', async () => {
    const { click, kept } = await choosing();
    await click('More for turn 1');
    await click('Keep only this turn');
    await click('More for turn 2');
    await click('Keep from here on');
    expect(kept()).toEqual([2, 3, 4]);
  });
});

test('a turn stays new through edits and a restart, until the author is done', async () => {
  const [user, file] = [newUser(), thread(...clientTurns())];
  ok([file, '--save', '--mask', 'boiler'], user);
  write(file, rollout([...clientTurns(), turn('One more thing')]));
  const first = await edit([file], user);
  await first.click('Keep turn 2', 'checkbox');
  expect(await first.page.innerText('#summary')).toContain('1 new');
  first.child.kill();
  const { page } = await edit([file], user);
  expect(await page.innerText('#summary')).toContain('1 new');
  await done(page);
  await edit([file], user);
  expect(await page.innerText('#summary')).not.toContain('new');
});

describe('after a reload, Done knows that the file', () => {
  test.each([
    ['is current', [], /Your replay is .*\.html/],
    ['is old', ['Keep turn 2'], /\.html is from before the last changes/],
  ])('%s', async (_, boxes, words) => {
    const { page, click, idle, exportAs } = await edit([THREAD]);
    await exportAs();
    for (const name of boxes) await click(name, 'checkbox');
    await page.reload();
    await idle();
    expect(await done(page)).toMatch(words);
  });
});

describe('when a mask changes the default name', () => {
  test('the export of this visit goes', async () => {
    const { select, exportAs, page, idle, cwd } = await edit([THREAD]);
    await exportAs();
    expect(readdirSync(cwd)).toEqual([expect.stringContaining('harbourline')]);
    await select('#turn-1 .answer', 'Harbourline');
    await page.getByRole('button', { name: /^Mask all/ }).click();
    await idle();
    await exportAs();
    expect(readdirSync(cwd)).toEqual([expect.not.stringContaining('harbourline')]);
  });

  test('an export from before it is named', async () => {
    const user = newUser();
    const { cwd, lines } = ok([THREAD], user);
    ok([THREAD, '--save', '--mask', 'Harbourline'], user);
    const { exportAs } = await edit([THREAD], { ...user, cwd });
    expect(await exportAs()).toContain(`${path.basename(lines[0])} is an earlier export`);
  });
});

test('a note that is deleted leaves the site at its next run', async () => {
  const [user, folder] = [newUser(), scratch()];
  const published = () => read(ok(['site', THREAD, '-o', folder], user).lines[0]);
  const { click, answer } = await edit([THREAD], user);
  await click('Add a note on turn 1');
  await answer('Look here first');
  expect(published()).toContain('Look here first');
  await click('Edit note on turn 1');
  await answer('');
  expect(published()).not.toContain('Look here first');
});
