import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, json, ok, read, run } from '../support/cli.js';
import { filler, githubToken } from '../support/fakes.js';
import { callsIn, ownItems } from '../support/model.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

const [PROMPT, ANSWER, FAILURE] = [filler(100), filler(100), `${filler(600)}\nzzlast`];
const FILE = thread(
  turn(
    PROMPT,
    ...Array.from({ length: 20 }, () => command('make', filler(1500))),
    command('make test', FAILURE, 1),
    reply(ANSWER),
  ),
);

function sized(size, ...flags) {
  const { lines, stderr } = ok([FILE, '--max-size', size, ...flags]);
  return { bytes: statSync(lines[0]).size, text: read(lines[0]), stderr };
}

test('a page stays plain, then packs, then cuts', () => {
  const [plain, packed, cut] = [sized('2MB'), sized('800KB'), sized('200KB')];
  expect(plain.text).not.toMatch(/data-packed="|id="chunk/);
  expect(packed.bytes).toBeLessThanOrEqual(800_000);
  expect(packed.text).toMatch(/\d+ long bodies packed/);
  expect(packed.stderr).not.toContain('cut from');
  expect(cut.bytes).toBeLessThanOrEqual(200_000);
  expect(cut.bytes).toBeGreaterThan(150_000);
  for (const text of [cut.stderr, cut.text]) expect(text).toContain('cut from 20 long outputs');
  expect(cut.text).toContain(PROMPT);
});

test('failures are cut last, prompts and answers never, and each cut says its size', () => {
  const replay = json([FILE, '--max-size', '100KB']);
  const [ordinary, ...rest] = callsIn(ownItems(replay));
  expect(rest.at(-1).output).toBe(FAILURE);
  expect(ordinary.output).toMatch(/^0: const[\s\S]*\n\[… \d+ KB cut to fit the size limit …\]\n[\s\S]*1499: const/);
  expect(replay.cut.bytes).toBe([ordinary, ...rest].reduce((sum, { cutBytes = 0 }) => sum + cutBytes, 0));
  expect([ownItems(replay)[0].text, ownItems(replay).at(-1).text]).toEqual([PROMPT, ANSWER]);
});

test.each(['html', 'markdown', 'json'])('%s meets a size that was given, or nothing is written', (format) => {
  expect(sized('90KB', '--format', format).bytes).toBeLessThanOrEqual(90_000);
  expectRefusal(run([FILE, '--max-size', '5KB', '--format', format]), 1, /--turns/);
});

test('a conversation over the default size is written, with a warning', () => {
  const { lines, stderr } = ok([thread(turn('Go'), turn('word '.repeat(5_200_000))), '--format', 'json']);
  expect(statSync(lines[0]).size).toBeGreaterThan(25e6);
  expect(stderr).toMatch(/warning: .*--turns/);
});

test('no cut shows part of a secret, also when outputs are cut while they are read', () => {
  const token = githubToken();
  const file = thread(
    turn(
      'Go',
      ...Array.from({ length: 150 }, (_, shift) =>
        command('make', `${'x'.repeat(shift)} ${`${token},`.repeat(300)} ${filler(200)}`),
      ),
    ),
  );
  const { stdout } = ok([file, '--max-size', '150KB', '--format', 'json', '-o', '-']);
  expect(stdout).toContain('cut to fit');
  for (let at = 0; at + 8 <= token.length; at++) expect(stdout).not.toContain(token.slice(at, at + 8));
});
