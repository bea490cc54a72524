import { expect, test } from 'vitest';
import { exported, json } from '../support/cli.js';
import { mixed } from '../support/fakes.js';
import { command, event, thread, turn } from '../support/rollouts.js';

function chunk(type, data) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  return Buffer.concat([length, Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
}

const segment = (marker, data) => Buffer.concat([Buffer.from([0xff, marker, 0, data.length + 2]), Buffer.from(data)]);
const PNG = Buffer.concat([
  Buffer.from('89504e470d0a1a0a', 'hex'),
  chunk('IHDR', 'x'.repeat(13)),
  chunk('tEXt', 'taken at home'),
  chunk('IDAT', 'pixels'),
  chunk('IEND', ''),
]);
const JPEG = Buffer.concat([
  Buffer.from('ffd8', 'hex'),
  segment(0xe1, 'taken at home'),
  segment(0xda, 'scan'),
  Buffer.from('pixels'),
  Buffer.from('ffd9', 'hex'),
]);

const withImage = (type, bytes) =>
  thread([
    event('user_message', { message: 'Look', images: [`data:image/${type};base64,${bytes.toString('base64')}`] }),
  ]);

test('an image is left out by default, with a placeholder', () => {
  const page = exported([withImage('png', PNG), '--preset', 'none'], 'html');
  expect(page).toContain('Image left out');
  expect(page).not.toContain('data:image');
});

test.each([
  ['png', PNG],
  ['jpeg', JPEG],
])('a %s that was asked for loses its metadata, and is listed as unchecked', (type, bytes) => {
  const replay = json([withImage(type, bytes), '--include', 'images']);
  const kept = Buffer.from(replay.turns[0].items[0].images[0].data.split(',')[1], 'base64').toString('latin1');
  expect(kept).toContain('pixels');
  expect(kept).not.toContain('taken at home');
  expect(replay.redaction.uncheckedImages).toBe(1);
});

test('an SVG stays out, whatever type it claims', () => {
  expect(exported([withImage('png', Buffer.from('<svg onload="x()"/>')), '--include', 'images'], 'html')).not.toContain(
    'data:image',
  );
});

test('a data URL in text goes', () => {
  expect(
    exported([thread(turn('Go', command('cat a.css', `url(data:image/png;base64,${mixed(80)})`)))], 'json'),
  ).toContain('url([embedded-file-1])');
});

test('Markdown holds no image’s bytes, since GitHub would publish them and show nothing', () => {
  const text = exported([withImage('png', PNG), '--include', 'images'], 'markdown');
  expect(text).toContain('Image left out');
  expect(text).not.toMatch(/data:image|included unchecked/);
});
