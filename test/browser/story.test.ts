import { describe, expect, test } from 'vitest';
import {
  copied,
  isInView,
  pageOf,
  press,
  recordedPage,
  shown,
  stopClock,
  texts,
  useBrowser,
} from '../support/browser.js';
import { DEMO, read } from '../support/cli.js';
import { filler } from '../support/fakes.js';
import { manyTurns } from '../support/long-thread.js';
import { squeezed } from '../support/model.js';
import { pdfText } from '../support/pdf.js';
import {
  command,
  event,
  home,
  ID,
  idOf,
  patch,
  reply,
  response,
  rollout,
  thread,
  tool,
  turn,
} from '../support/rollouts.js';

const open = useBrowser();
const LOG = Array.from({ length: 60 }, (_, index) => `9:15:${10 + (index % 50)} retry ${index}`).join('\n');
const PROMPT = `Why does [cart.js](src/cart.js) retry?\n${LOG}`;
const ANSWER = '1) Keep  *both*   \n2) Use `a<b` &amp; \\(x^2\\)\n\n| a |\n|---|\n| 1 |';
const OUTPUT = '  two\tcolumns\n\nand a <tag>';
const onDay = (day, records) => records.map((record) => ({ ...record, timestamp: `2026-01-0${day}T09:00:00.000Z` }));

const LONG = pageOf(
  thread(
    turn(
      PROMPT,
      command('rg needle src', '', 1),
      command('npm test', 'one test broke', 1),
      command('npm run lint', 'two lint errors', 2),
      command('npm test', OUTPUT),
      reply(ANSWER),
    ),
    ...manyTurns().map((records) => onDay(3, records)),
  ),
  '--annotate',
  '2=See **this** and [the guide](https://example.com/guide)',
);

describe('the overview', () => {
  test('says on the first screen, without script, what was asked, answered, changed and checked', async () => {
    const page = await open(LONG, { hasScript: false });
    expect(await texts(page, '#overview dt')).toEqual(['Asked', 'Last answer', 'Changed', 'Last checks', 'Failures']);
    expect(await texts(page, '#overview dd')).toEqual([
      expect.stringMatching(/^Why does cart\.js retry\? … Turn 1$/),
      expect.stringMatching(/^Point 0 of answer 12\..* Turn 13$/),
      expect.stringMatching(/^src\/part-0\.js sum of 3 edits \+3 −3.*2 more files.*\+4 −4.*$/),
      expect.stringMatching(/^npm run lint exit 2, not run again Turn 1 ?npm test passed after 1 failed run Turn 1$/),
      '1 unresolved failure inferred',
    ]);
    const { y, height } = await page.locator('#overview').boundingBox();
    expect(y + height).toBeLessThan(800);
    await page.click('#overview [href="#answer-13"]');
    await expect.poll(() => isInView(page.locator('#answer-13'))).toBe(true);
  });

  test('folds the earlier checks, and marks the fold when one of them failed', async () => {
    const passing = ['a', 'b', 'c', 'd', 'e'].map((name) => command(`pytest ${name}.py`));
    const checks = turn('Check', command('npm run lint', 'two lint errors', 2), ...passing);
    const page = await open(pageOf(thread(checks, ...manyTurns())), { hasScript: false });
    expect(await texts(page, '#overview summary')).toEqual(['2 earlier checks 1 failed']);
    expect(await shown(page, '.check')).toBe(4);
    await page.click('#overview summary');
    expect([await shown(page, '.check'), await shown(page, '.check.failed')]).toEqual([6, 1]);
  });

  test('is left out of a thread that fits on two screens, whose work starts open', async () => {
    const page = await open(pageOf(thread(...manyTurns(1))));
    expect([await shown(page, '#overview'), await shown(page, '.step')]).toEqual([0, 2]);
  });

  test('puts a bad ending before the last answer, and that turn’s work starts open', async () => {
    const page = await open(pageOf(thread(...manyTurns(), turn('Deploy', command('node deploy.js')).slice(0, -1))));
    expect((await texts(page, '#overview dt')).slice(0, 3)).toEqual(['Asked', 'Ended', 'Last answer']);
    expect(await texts(page, '.work[open] .step code')).toEqual(['node deploy.js']);
  });
});

describe('folding', () => {
  test('a long prompt and a turn’s work open without script, and a turn takes less than a screen', async () => {
    const page = await open(LONG, { hasScript: false });
    const height = async (selector) => (await page.locator(selector).boundingBox()).height;
    expect(await height('#turn-1')).toBeLessThan(800);
    expect(await shown(page, ':is(.step, .say)')).toBe(0);
    await page.getByText('Show all 61 lines').click();
    expect(await height('#turn-1 .pasted')).toBeGreaterThan(1000);
    expect(await height('#turn-1 .prompt')).toBeGreaterThan(1000);
    await page.click('#turn-1 .work > summary');
    expect(await shown(page, '.step')).toBe(4);
  });

  test('search and playback open what they reach', async () => {
    const page = await open(LONG);
    await page.fill('#search', 'retry 59');
    await expect.poll(() => page.locator('.more[open]').count()).toBe(1);
    await page.click('#outline [href="#turn-3"]');
    await expect.poll(() => page.innerText('#place')).toBe('Turn 3 of 13');
    const runFor = await stopClock(page);
    await press(page, 'Play');
    await runFor(2500);
    expect(await isInView(page.getByText('node job-2.js'))).toBe(true);
  });
});

describe('failures that matter', () => {
  test('only what was never resolved is red, counted, and reached by e', async () => {
    const page = await open(LONG);
    expect(await texts(page, '#turn-1 .step > summary small')).toEqual([
      expect.stringMatching(/^no matches/),
      'exit 1 · passed later',
      expect.stringMatching(/^exit 2/),
      expect.not.stringContaining('exit'),
    ]);
    expect(await texts(page, '#thread .failed > summary > code')).toEqual(['npm run lint']);
    expect(await texts(page, ':is(#outline, .work > summary) em.bad')).toEqual(['1 failed', '1 failed']);
    expect((await page.getAttribute('#track-failures', 'd')).match(/M/g)).toHaveLength(1);
    await page.keyboard.press('e');
    expect(await isInView(page.locator('#step-1-3').getByText('two lint errors'))).toBe(true);
    await page.click('#turn-1 summary u');
    await expect.poll(() => isInView(page.getByText('and a <tag>'))).toBe(true);
  });

  test('a patch that did not apply opens at the reason, above its diff', async () => {
    const [call, result] = patch('a.js', `-${filler(3000).replaceAll('\n', '\n-')}`);
    const reason = 'apply_patch verification failed: Failed to find expected lines in a.js:';
    result.payload.output = `${reason}\n${'old line\n'.repeat(80)}`;
    const page = await open(pageOf(thread(turn('Edit', call, result))), { hasScript: false });
    const output = page.locator('.patch.failed > pre.output');
    const [box, diff] = [await output.boundingBox(), await page.locator('.patch .diff').boundingBox()];
    expect(box.y).toBeLessThan(diff.y);
    const firstLine = await output.evaluate((pre) => {
      const range = new Range();
      range.selectNodeContents(pre);
      return range.getBoundingClientRect().top;
    });
    expect(firstLine).toBeGreaterThanOrEqual(box.y);
  });

  test('a sub-agent that failed marks its folded step', async () => {
    const spawned = tool('spawn_agent', { message: 'Count' }, JSON.stringify({ agent_id: idOf(2) }));
    const source = { subagent: { thread_spawn: { parent_thread_id: ID, depth: 1 } } };
    const folder = home({
      [ID]: rollout([turn('Delegate', spawned, reply('Done'))]),
      [idOf(2)]: rollout([turn('Count', event('error', { message: 'Out of credit' }))], { id: idOf(2), source }),
    });
    const page = await open(pageOf(ID, '--codex-home', folder));
    expect(await texts(page, '.agent.failed:not([open]) > summary em')).toEqual(['failed']);
  });
});

test.each([
  ['plain', []],
  ['packed', ['--max-size', '130KB']],
])('a changed file opens to its %s diffs in order, which the page holds once', async (_, flags) => {
  const edit = (word) => patch('src/a.js', `+${word}\n+${filler(700).replaceAll('\n', '\n+')}`);
  const file = pageOf(
    thread(turn('One', edit('alpha'), patch('b.js', '+other')), turn('Two', edit('omega'))),
    ...flags,
  );
  expect(read(file).includes('data-packed="')).toBe(flags.length > 0);
  expect(read(file).split('omega')).toHaveLength(2);
  const page = await open(file);
  await page.locator('.changed-file > summary', { hasText: 'src/a.js' }).click();
  await expect.poll(() => texts(page, '.changed-file .diff > ins:first-of-type')).toEqual(['alpha', 'omega']);
  await page.locator('.changed-file[open]').getByText('Turn 2').click();
  await expect.poll(() => isInView(page.locator('#turn-2 .patch[open] > summary'))).toBe(true);
});

test('an answer is copied as its exact Markdown, and an output and a prompt as they were', async () => {
  const page = await open(LONG, { hash: '#step-1-4' });
  expect(await copied(page, '#step-1-4', 'Copy output')).toBe(OUTPUT);
  expect(await copied(page, '#turn-1', 'Copy answer')).toBe(ANSWER);
  expect(await copied(page, '#turn-1', 'Copy prompt')).toBe(PROMPT);
});

test('the Conversation view keeps a question, its answer and a request for review', async () => {
  const questions = [{ id: 'q', question: 'Which till?', options: [{ label: 'North' }, { label: 'South' }] }];
  const asked = tool('request_user_input', { questions }, JSON.stringify({ answers: { q: { answers: ['South'] } } }));
  for (const [file, words] of [
    [pageOf(thread(turn('Go', command('node hidden.js'), asked))), /Which till\?.*The user answered: South/s],
    [recordedPage('review'), /Review the rounding in src\/cart\.js/],
  ]) {
    const page = await open(file);
    // A page of one turn does not show the switch.
    await page.locator('#views [value=conversation]').dispatchEvent('click');
    const text = await page.innerText('#thread');
    expect(text).toMatch(words);
    expect(text).not.toContain('hidden.js');
  }
});

test('the Conversation view offers only the work that has commentary to open', async () => {
  const page = await open(LONG);
  await press(page, 'Conversation');
  expect([await shown(page, '#turn-1 .work'), await shown(page, '#turn-2 .work')]).toEqual([0, 1]);
});

test('a thread of several days shows dates, and a remark is Markdown', async () => {
  const page = await open(LONG);
  expect(await texts(page, '#outline-turns .heading')).toEqual(['Thu 1 Jan', 'Sat 3 Jan']);
  expect(await texts(page, '#turn-2 .time')).toEqual(['3 Jan, 09:00 UTC']);
  expect(await texts(page, '.annotation :is(strong, a[href^=https])')).toEqual(['this', 'the guide']);
});

test('each number on a chart’s axis stands under its turn’s bar', async () => {
  const used = (total) => ({ input_tokens: total, output_tokens: 0, total_tokens: total });
  const counted = (number) =>
    event('token_count', { info: { total_token_usage: used(100 * number), last_token_usage: used(100) } });
  const turns = Array.from({ length: 14 }, (_, index) => turn('Go on', reply('Done'), counted(index + 1)));
  const page = await open(pageOf(thread(...turns)), { hash: '#tokens' });
  const ticks = await page
    .locator('.plot')
    .first()
    .evaluate((plot) => {
      const bars = plot.querySelector('svg').getBoundingClientRect();
      return [...plot.querySelector('.ticks').children].map((tick) => {
        const { left, width } = tick.getBoundingClientRect();
        return [Number(tick.textContent), (14 * (left + width / 2 - bars.left)) / bars.width + 0.5];
      });
    });
  expect(ticks).toHaveLength(5);
  for (const [named, under] of ticks) expect(under).toBeCloseTo(named, 1);
});

test('a title does not open with the rule of a prompt’s front matter', async () => {
  const page = await open(pageOf(thread(turn('---\ndescription: Tidy the changelog\n---\nGo', reply('Done')))));
  expect(await page.innerText('h1')).toBe('Go');
});

test('the line of an edit keeps the file’s name in sight when its path is too long', async () => {
  const file = `.config/${'deeply-nested/'.repeat(12)}cart.js`;
  const page = await open(pageOf(thread(turn('Edit', patch(file, `+${'line\n+'.repeat(40)}`)))));
  const [box, dot, name] = await page.locator('.patch > summary > code').evaluate((code) => {
    const placeOf = (start, end) => {
      const range = new Range();
      range.setStart(code.firstChild, start);
      range.setEnd(code.firstChild, end);
      return range.getBoundingClientRect();
    };
    const { length } = code.textContent;
    return [code.getBoundingClientRect(), placeOf(0, 1), placeOf(length - 7, length)].map((each) => each.toJSON());
  });
  expect(dot.right).toBeLessThan(box.left);
  expect(name.right).toBeCloseTo(box.right, 0);
});

test('print keeps every column of a wide table', async () => {
  const cells = Array.from({ length: 14 }, (_, index) => `identifier_of_column_${index}_end`);
  const row = (each) => `| ${each.join(' | ')} |`;
  const page = await open(pageOf(thread(turn('Go', reply([cells, cells.map(() => '-'), cells].map(row).join('\n'))))));
  const text = squeezed(await pdfText(await page.pdf()));
  for (const cell of cells) expect(text).toContain(cell);
});

test('a script’s command shows as it ran, without JavaScript’s escapes', async () => {
  const ran = String.raw`node -e "console.log('a\b')"`;
  const input = `await tools.exec_command({ cmd: ${JSON.stringify(ran)} })`;
  const output = 'Script completed\nWall time 1 seconds\nOutput:\n';
  const records = [
    response('custom_tool_call', { name: 'exec', call_id: 's', input }),
    response('custom_tool_call_output', { call_id: 's', output }),
  ];
  const page = await open(pageOf(thread(turn('Go', records))));
  expect(await texts(page, '.work > .steps > .step > summary > code')).toEqual([ran]);
});

test('a log with blank lines is one block, and a prompt that opens with it is named by its own words', async () => {
  const log = '9:00:01 opening\n\n9:00:02 asking\nws://till.example\n\n9:00:03 closed\n300ms';
  const page = await open(pageOf(thread(turn(`${log}\n\nWhy does it close?`))));
  expect((await page.textContent('.pasted')).trim()).toBe(log);
  expect(await texts(page, '#outline-turns span')).toEqual(['Why does it close?']);
});

test('a check is the same check, whatever starts it', async () => {
  const runs = turn('Test', command('pytest -q', 'no module', 1), command('PYTHONPATH=. python -m pytest -q', 'ok'));
  const page = await open(pageOf(thread(runs, ...manyTurns())));
  expect(await texts(page, '.check')).toEqual(['PYTHONPATH=. python -m pytest -q passed after 1 failed run Turn 1']);
  expect(await texts(page, '#thread .failed')).toEqual([]);
});

test('a server stopped with Ctrl+C, and a silent search before a read, are no failures', async () => {
  const calls = [
    command('node serve.js', '^C', 130),
    command('rg word a.js && cat a.js', '', 1),
    command('cat b', '', 1),
  ];
  const page = await open(pageOf(thread(turn('Go', ...calls))));
  expect(await texts(page, '.step > summary em')).toEqual(['stopped', 'no matches', 'exit 1']);
  expect(await texts(page, '#failures ~ .rows code')).toEqual(['cat b']);
});

test('a Ctrl+C that could not be sent has stopped nothing', async () => {
  const refused = tool('write_stdin', { session_id: 7, chars: '\x03' }, 'write_stdin failed: stdin is closed');
  const page = await open(pageOf(thread(turn('Go', refused))));
  expect(await texts(page, '.step > summary em')).toEqual(['not sent']);
});

test('an answer draws TeX, CJK bold, a break in a cell, a reference link and a file’s line', async () => {
  const answer = [
    'Area: \\(r^2\\). 这是**“重点”**内容。See [cart.js](/work/src/cart.js:12) and [the guide][1].',
    '| a |\n|---|\n| one<br>two |',
    '[1]: https://example.com/guide',
  ];
  const page = await open(pageOf(thread(turn('Go', reply(answer.join('\n\n'))))));
  expect(await texts(page, '.answer :is(annotation, strong, .file, a)')).toEqual([
    'r^2',
    '“重点”',
    'cart.js:12',
    'the guide',
  ]);
  expect([await shown(page, '.answer msup'), await page.innerText('.answer td')]).toEqual([1, 'one\ntwo']);
});

test('a link whose address is partly masked shows as its name, and leads nowhere', async () => {
  const page = await open(pageOf(thread(turn('Go', reply('See [the inbox](https://example.com/to/kim@acme.com).')))));
  expect(await texts(page, '.answer .prose')).toEqual(['See the inbox.']);
  expect(await shown(page, '.answer a')).toBe(0);
});

test('the outline keeps the whole thread’s links in sight, and a phone has it without script', async () => {
  const file = pageOf(thread(...manyTurns(40)));
  expect(await isInView((await open(file)).locator('#outline [href="#files"]'))).toBe(true);
  const phone = await open(file, { hasScript: false, viewport: { width: 360, height: 700 } });
  expect(await shown(phone, '#outline-turns')).toBe(0);
  await phone.click('#contents > summary');
  await phone.click('#outline [href="#turn-2"]');
  await expect.poll(() => isInView(phone.locator('#turn-2 .prompt'))).toBe(true);
});

test('the demo has an overview and folded work, and its passwords are masked', async () => {
  const file = pageOf('Add gift cards to checkout', '--codex-home', DEMO);
  expect(read(file)).not.toMatch(/plum-Otter|walnut-Heron/);
  const page = await open(file);
  expect([await shown(page, '#overview'), await shown(page, '.step')]).toEqual([1, 0]);
});
