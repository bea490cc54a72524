// Which step wrote a line.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { creditsFor } from '../../src/provenance/credit.js';
import { Ledger } from '../../src/provenance/ledger.js';
import { idAt, spawned } from '../support/relatives.js';
import { added, addition, code, marked, Project } from '../support/repository.js';
import { command, event, idOf, patch, reply, turn } from '../support/rollouts.js';
import { applied, misapplied, rolledBack } from '../support/steps.js';

const FILE = 'src/cart.js';
const [OLD, TAX, FEE] = [code('older'), code('tax'), code('fee')];
const SAME = 'if (!order) throw new MissingOrder();';
const adds = (lines, file = FILE) => patch(file, marked('+', lines));
const heredoc = (lines, arrow = '>') => command(`cat ${arrow} ${FILE} <<'END'\n${lines.join('\n')}\nEND`);
const indented = (lines) => lines.map((line) => `  ${line}`);

// The lines before, the steps of each turn, the lines after, and their credit.
test.each([
  ['a patch that applied', OLD, [adds(TAX)], [...OLD, ...TAX], '- - A1 A1'],
  ['a command that wrote the file', null, [heredoc(TAX)], TAX, 'A1 A1'],
  ['a command that appended', OLD, [heredoc(TAX, '>>')], [...OLD, ...TAX], '- - A1 A1'],
  ['a patch to another file', null, [adds(TAX, 'lib/cart.js')], TAX, '- -'],
  ['a patch to that name outside the repository', null, [adds(TAX, `/srv/other/${FILE}`)], TAX, '- -'],
  [
    'equal lines go by the run around them',
    null,
    [adds([TAX[0], SAME, TAX[1]]), adds([FEE[0], SAME, FEE[1]])],
    [FEE[0], SAME, FEE[1], TAX[0], SAME, TAX[1]],
    'A2 A2 A2 A1 A1 A1',
  ],
  [
    'context counts for the run',
    [...OLD, ...FEE],
    [patch(FILE, ` ${OLD[0]}\n+${SAME}\n ${OLD[1]}`), patch(FILE, ` ${FEE[0]}\n+${SAME}\n ${FEE[1]}`)],
    [OLD[0], SAME, OLD[1], FEE[0], SAME, FEE[1]],
    '- A1 - - A2 -',
  ],
  ['a longer run beats a later step', null, [adds([...TAX, SAME]), adds([SAME])], [...TAX, SAME], 'A1 A1 A1'],
  ['a tie goes to the later step', null, [adds(TAX), adds(TAX)], TAX, 'A2 A2'],
  ['a typed copy of a line', null, [adds([...TAX, SAME])], [...TAX, SAME, ...FEE, SAME], 'A1 A1 A1 - - -'],
  [
    'a patch that indents lines',
    null,
    [adds(TAX), patch(FILE, `${marked('-', TAX)}\n+if (isTaxed(order)) {\n${marked('+  ', TAX)}\n+}`)],
    ['if (isTaxed(order)) {', ...indented(TAX), '}'],
    /^A2 A1~? A1~? /,
  ],
  [
    'a patch that moves lines',
    OLD,
    [adds(TAX), patch(FILE, `${marked('+', TAX)}\n${marked(' ', OLD)}\n${marked('-', TAX)}`)],
    [...TAX, ...OLD],
    'A1 A1 - -',
  ],
  [
    'a patch that moves lines that no thread wrote',
    null,
    [patch(FILE, `${marked('+', TAX)}\n${marked(' ', OLD)}\n${marked('-', TAX)}`)],
    [...TAX, ...OLD],
    '- - - -',
  ],
  ['a file that is written again', null, [heredoc(TAX), heredoc([...TAX, ...FEE])], [...TAX, ...FEE], 'A1 A1 A2 A2'],
  [
    'a file that is deleted and added again',
    null,
    [added(FILE, TAX), applied(`*** Delete File: ${FILE}\n${addition(FILE, [...TAX, ...FEE])}`)],
    [...TAX, ...FEE],
    'A1 A1 A2 A2',
  ],
  ['a committed file that is written again', OLD, [heredoc([...OLD, ...FEE])], [...OLD, ...FEE], '- - A1 A1'],
  [
    'typed lines that are read and written again',
    null,
    [[...command(`cat ${FILE}`, TAX.join('\n')), ...heredoc([...TAX, ...FEE])]],
    [...TAX, ...FEE],
    '- - A1 A1',
  ],
  ['context', null, [patch(FILE, `${marked(' ', TAX)}\n+${SAME}`)], [...TAX, SAME], '- - A1'],
  ['lines that were read', null, [command(`cat ${FILE}`, TAX.join('\n'))], TAX, '- -'],
  ['lines that were printed', null, [command(`git diff ${FILE}`, marked('+', TAX))], TAX, '- -'],
  ['lines that were quoted', null, [reply(`Put this in ${FILE}:\n\n${addition(FILE, TAX)}`)], TAX, '- -'],
  ['a patch that failed', null, [misapplied(addition(FILE, TAX))], TAX, '- -'],
  ['lines that were committed before', TAX, [adds(TAX)], TAX, '- -'],
  [
    'other spaces, quotes and semicolons',
    null,
    [adds(TAX)],
    [TAX[0].replaceAll("'", '"').replace(';', ''), `\t${TAX[1].replaceAll(' ', '  ')}`],
    'A1~ A1~',
  ],
  [
    'a line that was broken up',
    null,
    [adds(['const total = sumOf(prices, coupons);'])],
    ['const total = sumOf(', '  prices,', '  coupons,', ');'],
    'A1~ A1~ A1~ A1~',
  ],
  [
    'lines that were joined',
    null,
    [adds(['const total = sumOf(', '  prices,', '  coupons,', ');'])],
    ['const total = sumOf(prices, coupons);'],
    'A1~',
  ],
  ['Windows line ends', null, [adds(TAX)], TAX.map((line) => `${line}\r`), 'A1 A1'],
  ['changed words', null, [adds([TAX[0], SAME, TAX[1]])], [TAX[0], SAME.replace('!', ''), TAX[1]], 'A1 - A1'],
  [
    'changed words in a short line',
    null,
    [adds([TAX[0], 'rate = 19;', TAX[1]])],
    [TAX[0], 'rate = 7;', TAX[1]],
    'A1 - A1',
  ],
  [
    'a comma that was taken out',
    null,
    [adds(['const total = sumOf(price, -discount);'])],
    ['const total = sumOf(price -discount);'],
    '-',
  ],
  ['words that were run together', null, [adds(['return new Basket(prices);'])], ['return newBasket(prices);'], '-'],
  ['a shortened line', null, [adds(['const total = price + shipping;'])], ['const total = price'], '-'],
  [
    'braces and blanks that were written together',
    null,
    [adds(['function taxOf(order) {', '', ...TAX, '}'])],
    ['function taxOf(order) {', '', ...TAX, '}'],
    'A1 A1 A1 A1 A1',
  ],
  [
    'braces and blanks among typed lines',
    null,
    [adds(['function taxOf(order) {', '', ...TAX, '}'])],
    ['function feeOf(order) {', '', ...FEE, '}'],
    '- - - - -',
  ],
  [
    'a short line that a person put between two lines of a step',
    null,
    [adds(TAX)],
    [TAX[0], 'return;', TAX[1]],
    'A1 - A1',
  ],
  [
    'a file that a patch moved',
    null,
    [added('a.js', TAX), applied(`*** Update File: a.js\n*** Move to: ${FILE}\n@@\n+${SAME}`)],
    [...TAX, SAME],
    'A1 A1 A2',
  ],
  ['a file that a command moved', null, [added('a.js', TAX), command(`mv a.js ${FILE}`)], TAX, 'A1 A1'],
  ['a folder that a command moved', null, [added('lib/cart.js', TAX), command('git mv lib src')], TAX, 'A1 A1'],
  [
    'a folder that is moved twice',
    null,
    [added('old/cart.js', TAX), command('mv old lib'), command('mv lib src')],
    TAX,
    'A1 A1',
  ],
  [
    'a moved folder whose name a file had',
    null,
    [added('lib', FEE), command('rm lib'), added('lib/cart.js', TAX), command('mv lib src')],
    TAX,
    'A3 A3',
  ],
  [
    'a file that was moved in from outside',
    null,
    [added('/tmp/a.js', TAX), command(`mv /tmp/a.js ${FILE}`)],
    TAX,
    'A1 A1',
  ],
  [
    'lines that a patch took from another file',
    null,
    [
      added('a.js', [...OLD, ...TAX]),
      applied(`*** Update File: a.js\n@@\n${marked('-', TAX)}\n${addition(FILE, [...TAX, SAME])}`),
    ],
    [...TAX, SAME],
    'A1 A1 A2',
  ],
])('%s', async (_, before, turns, after, credits) => {
  const project = new Project(before ? { [FILE]: before } : {});
  project.thread(turns.map((steps) => turn('Work on the cart', steps)));
  project.commit({ [FILE]: after });
  expect(await project.credits(FILE)).toEqual(credits instanceof RegExp ? expect.stringMatching(credits) : credits);
});

test('the working file has credit before it is committed, and a revision has its own lines', async () => {
  const project = new Project();
  project.thread([turn('Tax', added(FILE, TAX))]);
  project.write({ [FILE]: TAX });
  expect(await project.credits(FILE)).toBe('A1 A1');
  project.commit({});
  project.thread([turn('Fee', adds(FEE))]);
  project.write({ [FILE]: [...FEE, ...TAX] });
  expect(await project.credits(FILE)).toBe('B1 B1 A1 A1');
  expect(await project.credits(FILE, { rev: 'HEAD' })).toBe('A1 A1');
});

test('an amended commit counts by its committer’s time', async () => {
  const project = new Project();
  project.commit({ [FILE]: OLD });
  project.thread([turn('Tax', adds(TAX))]);
  project.commit({ [FILE]: [...OLD, ...TAX] }, 'Amended', '--amend');
  expect(await project.credits(FILE)).toBe('- - A1 A1');
});

test('credit lasts through a rename, a rebase and a squash', async () => {
  const project = new Project().branch();
  project.thread([turn('Tax', added('a.js', TAX))]);
  project.commit({ 'a.js': TAX });
  project.git('checkout', 'main');
  project.commit({ 'other.js': OLD });
  project.git('rebase', 'main', 'gift-cards');
  expect(await project.credits('a.js')).toBe('A1 A1');
  project.git('checkout', 'main');
  project.git('merge', '--squash', 'gift-cards');
  project.commit({});
  project.commit({ 'a.js': null, [FILE]: TAX });
  expect(await project.credits(FILE)).toBe('A1 A1');
});

test.each(['a "b".js', 'größe.js'])('credit lasts through a rename from %s', async (old) => {
  const project = new Project();
  project.thread([turn('Tax', added(old, TAX))]);
  project.commit({ [old]: TAX });
  project.commit({ [old]: null, [FILE]: TAX });
  expect(await project.credits(FILE)).toBe('A1 A1');
});

test('lines that one thread takes from another’s file stay their writer’s', async () => {
  const project = new Project();
  project.thread([turn('Tax', added('a.js', [...code('older', 9), ...TAX]))]);
  project.thread([
    turn('Split', applied(`*** Update File: a.js\n@@\n${marked('-', TAX)}\n${addition(FILE, [...TAX, SAME])}`)),
  ]);
  project.commit({ 'a.js': code('older', 9), [FILE]: [...TAX, SAME] });
  expect(await project.credits(FILE)).toBe('A1 A1 B1');
});

test('a sub-agent’s work counts for the turn that started it', async () => {
  const project = new Project();
  const parent = project.thread([turn('Hello'), turn('Have the tax done', spawned('Do the tax', idOf(2)))]);
  const source = { subagent: { thread_spawn: { parent_thread_id: parent, depth: 1 } } };
  project.thread([turn('Do the tax', added(FILE, TAX))], { source, parent_thread_id: parent });
  project.commit({ [FILE]: TAX });
  expect(await project.credits(FILE)).toBe('A2 A2');
  const { threads, requests } = await project.pullRequest({ range: 'HEAD' });
  expect([threads.length, requests]).toEqual([1, [{ thread: 0, turn: 2, added: 2, removed: 0 }]]);
});

test('a fork’s inherited turns count for their source', async () => {
  const project = new Project();
  const turnAt = (minute, steps) => [event('task_started', { turn_id: idAt(minute) }), ...turn('Go', steps).slice(1)];
  const first = turnAt(21, adds(TAX));
  const source = project.thread([first], { id: idAt(20) });
  project.thread([first, turnAt(31, adds(FEE))], { id: idAt(30), forked_from_id: source });
  project.commit({ [FILE]: [...TAX, ...FEE] });
  expect(await project.credits(FILE)).toBe('A1 A1 B2 B2');
});

test('an undone turn keeps its credit, and ships only when it is asked for', async () => {
  const project = new Project();
  project.thread([turn('Add the fee', added(FILE, FEE)), turn('A regretted wish', adds(TAX)), rolledBack()]);
  project.commit({ [FILE]: [...FEE, ...TAX] });
  expect(await project.credits(FILE)).toBe('A1 A1 A2 A2');
  const usual = await project.pullRequest({ range: 'HEAD' });
  expect(usual.files[0].runs.at(-1)).toMatchObject({ added: 2, leftOut: true });
  expect(JSON.stringify(usual)).not.toContain('regretted');
  expect(JSON.stringify(await project.pullRequest({ range: 'HEAD', include: ['undone'] }))).toContain('regretted');
});

test('a line that no step added never gets credit', () => {
  // A bare brace is left out, since it goes with the lines around it.
  const line = fc.constantFrom(...code('any', 12), 'i++;', 'return;', 'else {');
  const rows = fc.array(fc.tuple(fc.constantFrom('+', '-', ' '), line), { minLength: 1, maxLength: 8 });
  const file = (steps) =>
    fc.array(
      fc.oneof(
        line.map((text) => [text]),
        fc.constantFrom(...steps.map((step) => step.map(([, text]) => text))),
      ),
    );
  const cases = fc
    .array(rows, { minLength: 1, maxLength: 4 })
    .chain((steps) => fc.tuple(fc.constant(steps), file(steps)));
  let credited = 0;
  fc.assert(
    fc.property(cases, ([steps, pieces]) => {
      const deeds = steps.map((step, at) => ({
        author: { threadId: 'one', turn: at + 1, stepKey: String(at), at },
        path: FILE,
        change: { change: 'update', applied: 'yes', diff: `@@\n${step.map((row) => row.join('')).join('\n')}` },
      }));
      const lines = pieces.flat().map((text) => ({ text }));
      for (const [index, credit] of creditsFor(lines, new Ledger(deeds).writesTo([FILE])).entries()) {
        if (!credit) continue;
        expect(steps[credit.author.at]).toContainEqual(['+', lines[index].text]);
        credited++;
      }
    }),
    { seed: 20_260_101, numRuns: 500 },
  );
  expect(credited).toBeGreaterThan(500);
});
