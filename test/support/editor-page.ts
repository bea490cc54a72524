// Opens the editor's page in a browser, against its real server.

import { onTestFinished } from 'vitest';
import { useBrowser } from './browser.js';
import { newUser, startEditor } from './editor.js';

/** `isExpected` passes a message of the browser's, as in `useBrowser`. */
export function useEditor(isExpected = (_problem) => false) {
  const addresses = [];
  const open = useBrowser(
    (problem) =>
      addresses.some((own) => problem.startsWith(own)) || problem.includes('status of 409') || isExpected(problem),
  );

  async function edit(args, user = newUser()) {
    const editor = await startEditor(args, user);
    const { address } = editor;
    addresses.push(address);
    const page = await open(address);
    onTestFinished(() => page.goto('about:blank'));
    const idle = () => page.waitForSelector('body:not([data-busy]) .turn');
    async function click(name, role = 'button') {
      await page.getByRole(role, { name, exact: true }).click();
      await idle();
    }
    async function answer(text) {
      await page.fill('#answer', text);
      // The dialog tells of its end a moment after the click.
      await Promise.all([page.waitForResponse(`${address}change`), click('Save')]);
      await idle();
    }
    /** The last place of these words in an element. */
    const select = (selector, words) =>
      page.locator(selector).evaluate((element, text) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
          const [node, at] = [walker.currentNode, walker.currentNode.data.lastIndexOf(text)];
          if (at >= 0) getSelection().setBaseAndExtent(node, at, node, at + text.length);
        }
      }, words);
    /** Returns what the page says of it. */
    async function exportAs(format = 'html') {
      await click('Export ▾');
      await page.click(`#formats [value=${format}]`);
      await idle();
      return page.innerText('#toast');
    }
    await idle();
    return { ...editor, page, idle, click, answer, select, exportAs };
  }

  return { edit, open };
}
